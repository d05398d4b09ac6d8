package io.tilefuse.api;

import io.tilefuse.api.support.Internal;

/**
 * The kind of file that a {@code select} is to give instead of an array.
 *
 * @param options as {@code encode} takes them: JSON, or empty
 */
@Internal
public record ExportFormat(String name, String options) {}

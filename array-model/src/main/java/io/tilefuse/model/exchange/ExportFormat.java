package io.tilefuse.model.exchange;

/**
 * The kind of file that a {@code select} is to give instead of an array.
 *
 * @param options as {@code encode} takes them: JSON, or empty
 */
public record ExportFormat(String name, String options) {}

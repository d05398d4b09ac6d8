package io.tilefuse.formats.request;

import io.tilefuse.formats.Bytes;
import io.tilefuse.formats.SpoolSource;
import io.tilefuse.formats.files.FileLocation;
import java.util.Optional;

/**
 * A file whose variables are wanted.
 *
 * @param bytes which outlive the {@link io.tilefuse.formats.DataFile} and are closed by the caller; empty for a folder
 * @param location absent for an upload
 */
public record OpenRequest(Bytes bytes, Optional<FileLocation> location, SpoolSource workspace) {}

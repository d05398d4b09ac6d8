package io.tilefuse.formats.request;

import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.SpoolSource;
import java.util.Optional;

/**
 * A file whose variables are wanted.
 *
 * @param bytes which outlive the {@link io.tilefuse.formats.contract.DataFile} and are closed by the caller; empty for a folder
 * @param location absent for an upload
 */
public record OpenRequest(Bytes bytes, Optional<FileLocation> location, SpoolSource workspace) {}

package io.tilefuse.formats.files;

import io.tilefuse.formats.io.Bytes;

/** The content of a file, which can be read until this is closed. */
public record OpenBytes(Bytes bytes, Runnable release) implements AutoCloseable {
    @Override
    public void close() {
        release.run();
    }
}

package io.tilefuse.server;

import io.tilefuse.engine.Upload;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/**
 * An uploaded file: in memory while it is small, and else in a temporary file, which the engine reads in place. It
 * cannot stream into the engine, because the query may follow it, and tiles need its cells in another order.
 */
final class ReceivedFile {
    private final int memoryLimit;
    private OutputStream sink = new ByteArrayOutputStream();
    private @Nullable Path path;

    ReceivedFile(int memoryLimit) {
        this.memoryLimit = memoryLimit;
    }

    void append(ByteBuffer bytes) {
        try {
            if (sink instanceof ByteArrayOutputStream memory && memory.size() + bytes.remaining() > memoryLimit) {
                path = Files.createTempFile("tilefuse-", ".upload");
                sink = Files.newOutputStream(path);
                memory.writeTo(sink);
            }
            BufferUtil.writeTo(bytes, sink);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot store an upload in the temporary folder: " + e.getMessage(), e);
        }
    }

    int bytesInMemory() {
        return sink instanceof ByteArrayOutputStream memory ? memory.size() : 0;
    }

    Upload upload() {
        return path == null ? Upload.of(((ByteArrayOutputStream) sink).toByteArray()) : Upload.of(path);
    }

    void discard() throws IOException {
        try {
            sink.close();
        } finally {
            if (path != null) {
                Files.deleteIfExists(path);
            }
        }
    }
}

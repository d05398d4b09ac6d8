package io.tilefuse.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilefuse.api.Upload;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/**
 * The content of one part of a request: in memory while it is small, and else in a temporary file. The engine reads
 * an upload there in place. It cannot take it as it arrives: the query may come later, and tiles need another order.
 */
final class ReceivedPart {
    private final int memoryLimit;
    private OutputStream sink = new ByteArrayOutputStream();
    private @Nullable Path path;
    private long size;

    ReceivedPart(int memoryLimit) {
        this.memoryLimit = memoryLimit;
    }

    void append(ByteBuffer bytes) {
        try {
            if (sink instanceof ByteArrayOutputStream memory && memory.size() + bytes.remaining() > memoryLimit) {
                path = Files.createTempFile("tilefuse-", ".upload");
                sink = Files.newOutputStream(path);
                memory.writeTo(sink);
            }
            size += bytes.remaining();
            BufferUtil.writeTo(bytes, sink);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot store an upload in the temporary folder: " + e.getMessage(), e);
        }
    }

    long size() {
        return size;
    }

    int bytesInMemory() {
        return sink instanceof ByteArrayOutputStream memory ? memory.size() : 0;
    }

    Upload upload() {
        return path == null ? Upload.of(bytes()) : Upload.of(path);
    }

    /** The content as text, or a refusal that names the subject. */
    String text(String subject) {
        try {
            return path == null
                    ? UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes())).toString()
                    : Files.readString(path);
        } catch (CharacterCodingException e) {
            throw Refusal.badRequest(subject + " is not text in UTF-8");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] bytes() {
        return ((ByteArrayOutputStream) sink).toByteArray();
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

package io.tilefuse.server.http;

import io.tilefuse.protocol.Protocol;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the parts of a {@code multipart/form-data} body into a form while they arrive. The servlet API would do that
 * too, but it hands over a file only as a stream, which would cost a large upload a second copy on disk.
 */
public final class MultipartReader extends MultiPart.AbstractPartsListener {
    private static final int FIRST_READ_BYTES = 4 * 1024;
    private static final int LATER_READ_BYTES = 256 * 1024;
    private static final int MAX_PART_HEADER_BYTES = 8 * 1024;

    private final Form form;
    private @Nullable ReceivedPart part;
    private boolean isFile;
    private boolean complete;
    // Jetty's parser swallows what a listener throws, so the first failure is kept here until it returns.
    private @Nullable Throwable failure;

    private MultipartReader(Form form) {
        this.form = form;
    }

    public static void read(InputStream body, String contentType, Form form) throws IOException {
        String boundary = MultiPart.extractBoundary(contentType);
        if (boundary == null || boundary.isEmpty()) {
            throw Refusal.badRequest("the Content-Type of a multipart body must name its boundary");
        }
        new MultipartReader(form).parse(body, boundary);
    }

    private void parse(InputStream body, String boundary) throws IOException {
        MultiPart.Parser parser = new MultiPart.Parser(boundary, this);
        parser.setPartHeadersMaxLength(MAX_PART_HEADER_BYTES);
        parser.setMaxParts(-1);
        // Most requests are a short query, and should not pay for an upload's buffer.
        byte[] buffer = new byte[FIRST_READ_BYTES];
        while (true) {
            int count = body.readNBytes(buffer, 0, buffer.length);
            boolean last = count < buffer.length;
            parser.parse(Content.Chunk.from(ByteBuffer.wrap(buffer, 0, count), last));
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure instanceof RuntimeException exception) {
                throw exception;
            }
            if (last) {
                break;
            }
            buffer = buffer.length == LATER_READ_BYTES ? buffer : new byte[LATER_READ_BYTES];
        }
        if (!complete) {
            throw malformed();
        }
    }

    @Override
    public void onPartHeaders() {
        guarded(() -> {
            part = form.newPart();
            // A file may come under any name, but curl -F query=@q.rasql sends a query.
            isFile = Protocol.FILE.equals(getName()) || (getFileName() != null && !Protocol.QUERY.equals(getName()));
        });
    }

    @Override
    public void onPartContent(Content.Chunk chunk) {
        guarded(() -> {
            if (!isFile) {
                form.countText(chunk.getByteBuffer().remaining());
            }
            Objects.requireNonNull(part).append(chunk.getByteBuffer().slice());
        });
    }

    @Override
    public void onPart(@Nullable String name, @Nullable String fileName, HttpFields headers) {
        guarded(() -> {
            ReceivedPart whole = Objects.requireNonNull(part);
            if (isFile) {
                form.addUpload(
                        whole.upload(), Objects.requireNonNullElse(name, ""), Objects.requireNonNullElse(fileName, ""));
            } else if (name == null) {
                throw malformed();
            } else {
                form.put(name, form.text(whole, "the parameter " + name));
            }
        });
    }

    @Override
    public void onComplete() {
        complete = true;
    }

    @Override
    public void onFailure(Throwable cause) {
        failure = Objects.requireNonNullElseGet(failure, MultipartReader::malformed);
    }

    private void guarded(Runnable step) {
        if (failure == null) {
            try {
                step.run();
            } catch (RuntimeException | Error e) {
                failure = e;
            }
        }
    }

    private static Refusal malformed() {
        return Refusal.badRequest("the multipart body is malformed or cut off");
    }
}

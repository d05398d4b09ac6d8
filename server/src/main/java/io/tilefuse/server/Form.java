package io.tilefuse.server;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.tilefuse.api.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.util.UrlEncoded;

/** A request's parameters and files, from its URL and its body. Closing it discards the files. */
final class Form implements AutoCloseable {
    /** For all parameters together: a query of 64 MB, which array literals can fill, and the small ones beside it. */
    static final int MAX_TEXT_BYTES = (64 << 20) + 4096;

    private static final int MAX_ENTRIES = 1000;

    /** For all parts together. */
    private static final int MEMORY_BYTES = 4 << 20;

    private final Map<String, String> parameters = new HashMap<>();
    private final List<ReceivedPart> parts = new ArrayList<>();
    private final List<Upload> uploads = new ArrayList<>();
    private long textBytes;

    /** Reads the request to its end. A file that cannot be stored is an {@link java.io.UncheckedIOException}. */
    void read(Context context) {
        try {
            readUrlAndBody(context);
        } catch (IOException e) {
            throw Refusal.badRequest("the request broke off before the end of its body");
        }
    }

    private void readUrlAndBody(Context context) throws IOException {
        decode(Objects.requireNonNullElse(context.queryString(), ""));
        InputStream body = context.req().getInputStream();
        if (context.isMultipartFormData()) {
            MultipartReader.read(body, context.req().getContentType(), this);
        } else if (context.isFormUrlencoded()) {
            decode(readText(body));
        } else if (body.read() >= 0) {
            throw new Refusal(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                    "the body must be application/x-www-form-urlencoded or multipart/form-data");
        }
    }

    // Jetty can decode a stream too, but then it replaces malformed UTF-8 without a word.
    private String readText(InputStream body) throws IOException {
        ReceivedPart part = newPart();
        byte[] buffer = new byte[8192];
        for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
            countText(count);
            part.append(ByteBuffer.wrap(buffer, 0, count));
        }
        return part.text("the form");
    }

    private void decode(String pairs) {
        try {
            UrlEncoded.decodeUtf8To(pairs, 0, pairs.length(), this::put);
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest("the parameters are not URL-encoded UTF-8. A percent sign is written %25.");
        }
    }

    Optional<String> get(String name) {
        return Optional.ofNullable(parameters.get(name));
    }

    /** The files, in the order in which they came. */
    List<Upload> uploads() {
        return uploads;
    }

    void put(String name, String value) {
        if (name.equals(Protocol.FILE)) {
            throw Refusal.badRequest("a file must be sent as a part of multipart/form-data, as curl -F does");
        }
        if (parameters.size() == MAX_ENTRIES) {
            throw tooLarge();
        }
        if (parameters.put(name, value) != null) {
            throw Refusal.badRequest("the parameter " + name + " is given twice");
        }
    }

    /** Refuses these bytes if they are more than the parameters may have. */
    void countText(int bytes) {
        textBytes += bytes;
        if (textBytes > MAX_TEXT_BYTES) {
            throw tooLarge();
        }
    }

    void addUpload(Upload upload) {
        uploads.add(upload);
    }

    /** Room for one more part, which lasts as long as this form. */
    ReceivedPart newPart() {
        if (parts.size() == MAX_ENTRIES) {
            throw tooLarge();
        }
        int used = parts.stream().mapToInt(ReceivedPart::bytesInMemory).sum();
        ReceivedPart part = new ReceivedPart(MEMORY_BYTES - used);
        parts.add(part);
        return part;
    }

    @Override
    public void close() throws IOException {
        for (ReceivedPart part : parts) {
            part.discard();
        }
    }

    private static Refusal tooLarge() {
        return new Refusal(
                HttpStatus.CONTENT_TOO_LARGE,
                "a request may hold 64 MB of text, and " + MAX_ENTRIES
                        + " parameters and files. Send a large array as a file, and name it $1.");
    }
}

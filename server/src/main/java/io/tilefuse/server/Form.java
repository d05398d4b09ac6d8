package io.tilefuse.server;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.tilefuse.api.Upload;
import io.tilefuse.protocol.Protocol;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jetty.util.UrlEncoded;

/** A request's parameters and files, from its URL and its body. Closing it discards the files. */
final class Form implements AutoCloseable {
    /** For all parameters together: a query of 64 MB, which array literals can fill, and the small ones beside it. */
    static final int MAX_TEXT_BYTES = (64 << 20) + 4096;

    private static final int MAX_ENTRIES = 1000;

    /** For all parts together. */
    private static final int MEMORY_BYTES = 4 << 20;

    private final Map<String, List<String>> parameters = new HashMap<>();
    private final List<String> fileNames = new ArrayList<>();
    private int values;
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

    Set<String> names() {
        return parameters.keySet();
    }

    /** A parameter that may be given once. */
    Optional<String> get(String name) {
        List<String> given = all(name);
        if (given.size() > 1) {
            throw Refusal.badRequest("the parameter " + name + " is given twice");
        }
        return given.isEmpty() ? Optional.empty() : Optional.of(given.get(0));
    }

    String required(String name) {
        return get(name).orElseThrow(() -> Refusal.badRequest("the parameter " + name + " is missing"));
    }

    /** A parameter that may be repeated. */
    List<String> all(String name) {
        return parameters.getOrDefault(name, List.of());
    }

    /** A parameter that is {@code on} or, as by default, {@code off}. */
    boolean isOn(String name) {
        String value = get(name).orElse("off");
        if (!value.equals("on") && !value.equals("off")) {
            throw Refusal.badRequest("the parameter " + name + " must be on or off");
        }
        return value.equals("on");
    }

    /** What the client calls each of the {@link #uploads}. A name may be empty or hostile: never use it as a path. */
    List<String> fileNames() {
        return fileNames;
    }

    /** The files, in the order in which they came. */
    List<Upload> uploads() {
        return uploads;
    }

    void put(String name, String value) {
        if (name.equals(Protocol.FILE)) {
            throw Refusal.badRequest("a file must be sent as a part of multipart/form-data, as curl -F does");
        }
        if (++values > MAX_ENTRIES) {
            throw tooLarge();
        }
        parameters.computeIfAbsent(name, first -> new ArrayList<>(1)).add(value);
    }

    /** Refuses these bytes if they are more than the parameters may have. */
    void countText(int bytes) {
        textBytes += bytes;
        if (textBytes > MAX_TEXT_BYTES) {
            throw tooLarge();
        }
    }

    void addUpload(Upload upload, String name) {
        fileNames.add(name);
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

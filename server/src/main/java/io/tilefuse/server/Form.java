package io.tilefuse.server;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.tilefuse.engine.Upload;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.util.UrlEncoded;

/** A request's parameters and files, from its URL and its body. Closing it discards the files. */
final class Form implements AutoCloseable {
    /** For all parameters together: a query of 64 MB, which array literals can fill, and the small ones beside it. */
    static final int MAX_TEXT_BYTES = (64 << 20) + 4096;

    static final int MAX_ENTRIES = 1000;

    /** For all files together. */
    private static final int FILE_MEMORY_BYTES = 4 << 20;

    private final Map<String, String> parameters = new HashMap<>();
    private final List<ReceivedFile> files = new ArrayList<>();

    /** Reads the request to its end. A file that cannot be stored is an {@link java.io.UncheckedIOException}. */
    void read(Context context) {
        try {
            readUrlAndBody(context);
        } catch (IOException e) {
            throw Refusal.badRequest("the request broke off before the end of its body");
        }
    }

    private void readUrlAndBody(Context context) throws IOException {
        String url = context.queryString();
        if (url != null) {
            decode(() -> UrlEncoded.decodeUtf8To(url, 0, url.length(), this::put));
        }
        InputStream body = context.req().getInputStream();
        if (context.isMultipartFormData()) {
            MultipartReader.read(body, context.req().getContentType(), this);
        } else if (context.isFormUrlencoded()) {
            decode(() -> UrlEncoded.decodeTo(
                    new BufferedInputStream(body), this::put, StandardCharsets.UTF_8, MAX_TEXT_BYTES, MAX_ENTRIES));
        } else if (body.read() >= 0) {
            throw new Refusal(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                    "the body must be application/x-www-form-urlencoded or multipart/form-data");
        }
    }

    Optional<String> get(String name) {
        return Optional.ofNullable(parameters.get(name));
    }

    /** The files, in the order in which they came. */
    List<Upload> uploads() {
        return files.stream().map(ReceivedFile::upload).toList();
    }

    void put(String name, String value) {
        if (name.equals(Protocol.FILE)) {
            throw Refusal.badRequest("a file must be sent as a part of multipart/form-data, as curl -F does");
        }
        if (parameters.put(name, value) != null) {
            throw Refusal.badRequest("the parameter " + name + " is given twice");
        }
    }

    /** Adds an empty file. */
    ReceivedFile addFile() {
        int used = files.stream().mapToInt(ReceivedFile::bytesInMemory).sum();
        ReceivedFile file = new ReceivedFile(FILE_MEMORY_BYTES - used);
        files.add(file);
        return file;
    }

    @Override
    public void close() throws IOException {
        for (ReceivedFile file : files) {
            file.discard();
        }
    }

    static Refusal tooLarge() {
        return new Refusal(
                HttpStatus.CONTENT_TOO_LARGE,
                "a request may hold 64 MB of text, and " + MAX_ENTRIES
                        + " parameters and files. Send a large array as a file, and name it $1.");
    }

    private interface Decoding {
        void run() throws IOException;
    }

    private static void decode(Decoding decoding) throws IOException {
        try {
            decoding.run();
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest("the parameters are not URL-encoded UTF-8. A percent sign is written %25.");
        } catch (IllegalStateException e) {
            throw tooLarge();
        }
    }
}

package io.tilefuse.client;

import io.tilefuse.api.Control;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.Upload;
import io.tilefuse.api.support.FileErrors;
import io.tilefuse.api.support.Internal;
import io.tilefuse.protocol.Protocol;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One HTTP request, put together for {@link RemoteDatabase#send}. Files stream, so they may be of any size. */
@Internal
public final class HttpCall {
    private static final int COPY_BYTES = 256 * 1024;

    private record Part(String name, Optional<String> fileName, Upload.Content content) {}

    final String method;
    final String path;
    final Map<String, String> headers = new LinkedHashMap<>();
    Duration patience = Duration.ZERO;
    private final List<Part> parts = new ArrayList<>();
    private Control control = new Control();

    private HttpCall(String method, String path) {
        this.method = method;
        this.path = path;
    }

    /** The path may end in a query string. */
    public static HttpCall get(String path) {
        return new HttpCall("GET", path);
    }

    public static HttpCall post(String path) {
        return new HttpCall("POST", path);
    }

    public static HttpCall delete(String path) {
        return new HttpCall("DELETE", path);
    }

    /** Adds a parameter to the form of a POST. A name may be repeated. */
    public HttpCall with(String name, String value) {
        parts.add(new Part(
                name,
                Optional.empty(),
                Upload.of(value.getBytes(StandardCharsets.UTF_8)).content()));
        return this;
    }

    /** Adds a file to the form of a POST. */
    public HttpCall withFile(String fileName, Upload file) {
        parts.add(new Part(Protocol.FILE, Optional.of(fileName), file.content()));
        return this;
    }

    /** Lets another thread stop the sending of files. */
    public HttpCall withControl(Control given) {
        control = given;
        return this;
    }

    HttpCall withHeader(String name, String value) {
        headers.put(name, value);
        return this;
    }

    /** Fails if the server is silent for so long. */
    HttpCall withPatience(Duration longest) {
        patience = longest;
        return this;
    }

    /** An {@link IOException} is the target's. A source that fails throws an unchecked exception. */
    void writeForm(String boundary, OutputStream out) throws IOException {
        for (Part part : parts) {
            String file = part.fileName()
                    .map(name -> "; filename=\"" + quoted(name) + "\"")
                    .orElse("");
            write(
                    "--" + boundary + "\r\nContent-Disposition: form-data; name=\"" + quoted(part.name()) + "\"" + file
                            + "\r\n\r\n",
                    out);
            write(part.content(), out);
            write("\r\n", out);
        }
        write("--" + boundary + "--\r\n", out);
    }

    /** Whether the form is known to be so small that large buffers would be a waste. */
    boolean isSmall() {
        return parts.stream()
                .allMatch(part -> part.content() instanceof Upload.InMemory memory
                        && memory.bytes().capacity() < COPY_BYTES);
    }

    // As browsers do, and the backslash too, which servers read as an escape.
    private static String quoted(String name) {
        return name.replace("\"", "%22")
                .replace("\r", "%0D")
                .replace("\n", "%0A")
                .replace("\\", "%5C");
    }

    private static void write(String text, OutputStream out) throws IOException {
        out.write(text.getBytes(StandardCharsets.UTF_8));
    }

    private void write(Upload.Content content, OutputStream out) throws IOException {
        if (content instanceof Upload.InMemory memory) {
            out.write(memory.bytes().array());
        } else if (content instanceof Upload.InStream given) {
            copy(given.stream(), out);
        } else {
            try (InputStream file = open(((Upload.InFile) content).file())) {
                copy(file, out);
            }
        }
    }

    private void copy(InputStream source, OutputStream out) throws IOException {
        byte[] buffer = new byte[COPY_BYTES];
        for (int count = read(source, buffer); count >= 0; count = read(source, buffer)) {
            if (control.isCancelled()) {
                throw ErrorCode.CANCELLED.error("the statement was cancelled");
            }
            out.write(buffer, 0, count);
        }
    }

    private static InputStream open(Path file) {
        try {
            return Files.newInputStream(file);
        } catch (IOException e) {
            throw ErrorCode.CONVERSION_FAILED.error("cannot read %s: %s", file, FileErrors.reason(e));
        }
    }

    private static int read(InputStream source, byte[] buffer) {
        try {
            return source.read(buffer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

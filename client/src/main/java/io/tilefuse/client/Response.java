package io.tilefuse.client;

import io.tilefuse.api.ServerException;
import io.tilefuse.api.support.Internal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** A server's answer to a {@link HttpCall} that succeeded. Its body is still arriving, so close it. */
@Internal
public final class Response implements AutoCloseable {
    private final HttpURLConnection connection;
    private final InputStream body;

    Response(HttpURLConnection connection) throws IOException {
        this.connection = connection;
        this.body = connection.getInputStream();
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(connection.getHeaderField(name));
    }

    /** Reading it fails if a streamed answer breaks off. */
    public InputStream body() {
        return body;
    }

    /** The whole body, as UTF-8. */
    public String text() {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        try {
            transferTo(whole);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return whole.toString(StandardCharsets.UTF_8);
    }

    /** Copies the whole body. An {@link IOException} is the target's, and a body that breaks off is a {@link ServerException}. */
    public void transferTo(OutputStream target) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long length = 0;
        for (int count = read(buffer); count >= 0; count = read(buffer)) {
            target.write(buffer, 0, count);
            length += count;
        }
        if (length < connection.getContentLengthLong()) {
            throw ServerException.brokeOff(null);
        }
    }

    private int read(byte[] buffer) {
        try {
            return body.read(buffer);
        } catch (IOException e) {
            throw ServerException.brokeOff(e);
        }
    }

    /** Keeps the connection for the next call if the answer has arrived, and else breaks it, which stops the server's work. */
    @Override
    public void close() {
        try {
            body.close();
        } catch (IOException e) {
            connection.disconnect();
        }
    }
}

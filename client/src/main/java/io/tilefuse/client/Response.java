package io.tilefuse.client;

import io.tilefuse.model.PublicApi;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** A server's answer to a {@link Call} that succeeded. Its body is still arriving, so close it. */
@PublicApi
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
        try {
            byte[] bytes = body.readAllBytes();
            if (bytes.length < connection.getContentLengthLong()) {
                throw ServerException.brokeOff(null);
            }
            return new String(bytes, StandardCharsets.UTF_8);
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

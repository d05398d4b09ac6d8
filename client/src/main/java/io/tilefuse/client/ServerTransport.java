package io.tilefuse.client;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.ServerException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;

/**
 * Carries calls to one server, and turns what goes wrong into exceptions.
 *
 * <p>It speaks through {@link HttpURLConnection}, which moves bytes on the caller's own thread. The newer client hands
 * each small buffer from one thread to another, and takes longer to start than a short command takes to run.
 */
final class ServerTransport {
    private static final int LARGE_CHUNK_BYTES = 256 * 1024;
    private static final int SMALL_CHUNK_BYTES = 4096;
    private static final int MOST_MESSAGE_BYTES = 64 * 1024;

    private final Login login;
    private final Optional<SSLSocketFactory> sockets;

    ServerTransport(Login login) {
        this.login = login;
        this.sockets = login.certificates.map(TrustedCertificates::only);
    }

    String place() {
        return login.address.getAuthority();
    }

    Response send(HttpCall call) {
        try {
            HttpURLConnection connection = open(call);
            try {
                return exchange(call, connection);
            } catch (IOException | RuntimeException e) {
                connection.disconnect();
                throw e;
            }
        } catch (IOException e) {
            throw new ServerException(ServerException.NO_ANSWER, unreachable(e), e);
        }
    }

    private HttpURLConnection open(HttpCall call) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) login.address.resolve(call.path).toURL().openConnection();
        if (connection instanceof HttpsURLConnection secure) {
            sockets.ifPresent(secure::setSSLSocketFactory);
        }
        connection.setRequestMethod(call.method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(
                (int) (call.patience.isZero() ? RemoteDatabase.PATIENCE : call.patience).toMillis());
        connection.setReadTimeout((int) call.patience.toMillis());
        connection.setRequestProperty("Accept", "*/*");
        login.authorization.ifPresent(value -> connection.setRequestProperty("Authorization", value));
        call.headers.forEach(connection::setRequestProperty);
        return connection;
    }

    private Response exchange(HttpCall call, HttpURLConnection connection) throws IOException {
        if (call.method.equals("POST")) {
            String boundary = UUID.randomUUID().toString();
            connection.setRequestProperty("Content-Type", "multipart/form-data; boundary=" + boundary);
            // Small forms stream too: Java silently sends a buffered POST again when its answer is lost.
            connection.setChunkedStreamingMode(call.isSmall() ? SMALL_CHUNK_BYTES : LARGE_CHUNK_BYTES);
            connection.setDoOutput(true);
            // Not closed after a failure, so that half a form never looks whole.
            OutputStream body = connection.getOutputStream();
            call.writeForm(boundary, body);
            body.close();
        }
        int status = connection.getResponseCode();
        if (status / 100 != 2) {
            throw refusal(status, connection);
        }
        return new Response(connection);
    }

    private RuntimeException refusal(int status, HttpURLConnection connection) throws IOException {
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            String reason =
                    login.authorization.isEmpty() ? " needs a user and a password" : " knows no such user and password";
            return new ServerException(status, "the server at " + place() + reason, null);
        }
        try (InputStream body = connection.getErrorStream()) {
            if (body == null || !String.valueOf(connection.getContentType()).startsWith("text/plain")) {
                return new ServerException(status, "the server at " + place() + " answers with status " + status, null);
            }
            String message = new String(body.readNBytes(MOST_MESSAGE_BYTES), StandardCharsets.UTF_8).stripTrailing();
            return RasqlException.parse(message)
                    .map(RuntimeException.class::cast)
                    .orElseGet(() -> new ServerException(status, message, null));
        }
    }

    private String unreachable(IOException cause) {
        if (cause instanceof ConnectException || cause instanceof UnknownHostException) {
            return "no Tilefuse server answers at " + place();
        }
        return (cause instanceof SSLException ? "TLS failed with " : "cannot get an answer from ") + place() + ": "
                + cause.getMessage();
    }
}

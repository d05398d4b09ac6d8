package io.tilefuse.client;

import io.tilefuse.api.Control;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.ServerException;
import io.tilefuse.api.Session;
import io.tilefuse.model.Internal;
import io.tilefuse.model.PublicApi;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.protocol.ServerFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;

/**
 * A database that a server holds. It keeps nothing open itself, and any number of threads may use it at once.
 *
 * <p>It speaks through {@link HttpURLConnection}, which moves bytes on the caller's own thread. The newer client hands
 * each small buffer from one thread to another, and takes longer to start than a short command takes to run.
 */
@PublicApi
public final class RemoteDatabase {
    /** How long to wait for an answer that takes the server no work. */
    @Internal
    public static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final int LARGE_CHUNK_BYTES = 256 * 1024;
    private static final int SMALL_CHUNK_BYTES = 4096;
    private static final int MOST_MESSAGE_BYTES = 64 * 1024;

    private final Login login;
    private final Optional<SSLSocketFactory> sockets;

    private RemoteDatabase(Login login) {
        this.login = login;
        this.sockets = login.certificates.map(Trust::only);
    }

    /** Throws {@link ServerException} unless a server answers there and lets this user in. */
    public static RemoteDatabase connect(Login login) {
        return connect(login, PATIENCE);
    }

    /** The same, with another time to wait than ten seconds. */
    public static RemoteDatabase connect(Login login, Duration patience) {
        RemoteDatabase database = new RemoteDatabase(login);
        database.ping(patience);
        return database;
    }

    /** The server on this machine that has a database's folder open, if there is one. */
    @Internal
    public static Optional<RemoteDatabase> holding(Path folder) {
        try {
            return ServerFile.read(folder)
                    .map(note ->
                            connect(new Login(note.url(), Optional.of("Bearer " + note.token()), Optional.empty())));
        } catch (ServerException leftByDeadServer) {
            return Optional.empty();
        }
    }

    /** The server's host and port. */
    @Internal
    public String place() {
        return login.address.getAuthority();
    }

    /** Throws {@link ServerException} unless the server answers within this time, and lets this user in. */
    @Internal
    public void ping(Duration patience) {
        // The route for health answers anyone.
        send(Call.get(Protocol.QUERIES_PATH).withPatience(patience)).close();
    }

    /**
     * A new session. The elements of its results can be read only once, and in order. {@link Request#withFileAccess}
     * is not sent: the server decides which files a statement may read.
     */
    public Session session() {
        return new RemoteSession(this);
    }

    /**
     * Sends any request to the server.
     *
     * @throws RasqlException if the server finds a mistake that has a number
     * @throws ServerException for any other answer but a success, and for none
     */
    @Internal
    public Response send(Call call) {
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

    /** Sends a POST that may take long and gives its answer. Meanwhile the control follows it, and can stop it. */
    @Internal
    public String run(Call call, Control control) {
        RemoteQuery work = new RemoteQuery(this, Request.of("").withControl(control));
        try {
            work.describeIn(call);
            try (Response response = send(call)) {
                return response.text();
            }
        } finally {
            work.end();
        }
    }

    private HttpURLConnection open(Call call) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) login.address.resolve(call.path).toURL().openConnection();
        if (connection instanceof HttpsURLConnection secure) {
            sockets.ifPresent(secure::setSSLSocketFactory);
        }
        connection.setRequestMethod(call.method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) (call.patience.isZero() ? PATIENCE : call.patience).toMillis());
        connection.setReadTimeout((int) call.patience.toMillis());
        connection.setRequestProperty("Accept", "*/*");
        login.authorization.ifPresent(value -> connection.setRequestProperty("Authorization", value));
        call.headers.forEach(connection::setRequestProperty);
        return connection;
    }

    private Response exchange(Call call, HttpURLConnection connection) throws IOException {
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

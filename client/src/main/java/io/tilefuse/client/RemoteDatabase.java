package io.tilefuse.client;

import io.tilefuse.api.Control;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.ServerException;
import io.tilefuse.api.Session;
import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.protocol.ServerFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * A database that a server holds. It keeps nothing open itself, and any number of threads may use it at once.
 */
@PublicApi
public final class RemoteDatabase {
    /** How long to wait for an answer that takes the server no work. */
    @Internal
    public static final Duration PATIENCE = Duration.ofSeconds(10);

    private final ServerTransport transport;

    private RemoteDatabase(Login login) {
        this.transport = new ServerTransport(login);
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
        return transport.place();
    }

    /** Throws {@link ServerException} unless the server answers within this time, and lets this user in. */
    @Internal
    public void ping(Duration patience) {
        // The route for health answers anyone.
        send(HttpCall.get(Protocol.QUERIES_PATH).withPatience(patience)).close();
    }

    /**
     * A new session. The elements of its results can be read only once, and in order. {@link Request#withFileAccess}
     * is not sent: the server decides which files a statement may read.
     */
    public Session session() {
        return new RemoteSession(this, Optional.empty());
    }

    /** A session for the server's owner, whose statements may read any file, with relative names starting in a folder. */
    @Internal
    public Session ownerSession(Path workingFolder) {
        return new RemoteSession(this, Optional.of(workingFolder.toAbsolutePath()));
    }

    /**
     * Sends any request to the server.
     *
     * @throws RasqlException if the server finds a mistake that has a number
     * @throws ServerException for any other answer but a success, and for none
     */
    @Internal
    public Response send(HttpCall call) {
        return transport.send(call);
    }

    /** Sends a POST that may take long and gives its answer. Meanwhile the control follows it, and can stop it. */
    @Internal
    public String run(HttpCall call, Control control) {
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
}

package io.tilefuse.server;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.util.JavalinException;
import io.tilefuse.engine.Database;
import io.tilefuse.protocol.ServerFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves one database over HTTP until it is closed. Closing it leaves the database open. */
public final class Server implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(5);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);
    private static final int ACCEPT_QUEUE = 1024;
    private static final int INPUT_BUFFER_BYTES = 64 * 1024;
    private static final int MAX_REQUEST_HEADER_BYTES = 64 * 1024;
    // The type of a cell with thousands of bands is a long header.
    private static final int MAX_RESPONSE_HEADER_BYTES = 1024 * 1024;

    private final Javalin javalin;

    private final ServerFile note;
    private @Nullable Path noteFile;

    private Server(Javalin javalin, ServerFile note) {
        this.note = note;
        this.javalin = javalin;
    }

    /**
     * Returns once queries are taken.
     *
     * @throws IOException if the address cannot be bound
     */
    public static Server start(Database database, ServerSettings settings) throws IOException {
        // Bound here because Javalin would log a port in use as a crash.
        ServerSocketChannel socket = ServerSocketChannel.open();
        try {
            socket.bind(settings.address(), ACCEPT_QUEUE);
            String token = UUID.randomUUID().toString();
            Javalin javalin = Javalin.start(config -> {
                listen(config, socket);
                route(config, database, settings, token);
            });
            String host = settings.address().getAddress().getHostAddress();
            return new Server(
                    javalin,
                    new ServerFile(
                            URI.create("http://" + (host.contains(":") ? "[::1]" : host) + ":" + javalin.port()),
                            token));
        } catch (IOException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    public int port() {
        return javalin.port();
    }

    /** Leaves a {@link ServerFile} in the database's folder, until the server is closed. */
    public void announceIn(Path folder) throws IOException {
        noteFile = note.write(folder);
    }

    /** Takes no more connections, and gives the requests under way ten seconds to end. */
    @Override
    public void close() {
        if (noteFile != null && !noteFile.toFile().delete()) {
            LOG.warn("Cannot delete {}", noteFile);
        }
        try {
            javalin.stop();
        } catch (JavalinException e) {
            LOG.warn("Stopped before every request had ended: {}", String.valueOf(e.getCause()));
        }
    }

    private static void route(JavalinConfig config, Database database, ServerSettings settings, String token) {
        Gate gate = new Gate(new OriginGuard(settings.address().getHostString()), token);
        config.http.prefer405over404 = true;
        for (Route route : Routes.of(database, settings)) {
            config.routes.addHttpHandler(route.method(), route.path(), context -> gate.serve(route, context));
        }
    }

    private static void listen(JavalinConfig config, ServerSocketChannel socket) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.jetty.modifyServer(jetty -> jetty.setStopTimeout(STOP_TIMEOUT.toMillis()));
        config.jetty.addConnector((jetty, http) -> {
            ServerConnector connector = new ServerConnector(jetty, connections(http));
            connector.setAcceptedTcpNoDelay(true);
            connector.setIdleTimeout(IDLE_TIMEOUT.toMillis());
            try {
                connector.open(socket);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return connector;
        });
    }

    private static HttpConnectionFactory connections(HttpConfiguration http) {
        http.setInputBufferSize(INPUT_BUFFER_BYTES);
        http.setRequestHeaderSize(MAX_REQUEST_HEADER_BYTES);
        http.setMaxResponseHeaderSize(MAX_RESPONSE_HEADER_BYTES);
        return new HttpConnectionFactory(http);
    }
}

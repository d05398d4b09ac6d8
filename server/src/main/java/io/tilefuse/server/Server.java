package io.tilefuse.server;

import com.github.benmanes.caffeine.cache.Ticker;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.util.JavalinException;
import io.tilefuse.engine.Database;
import io.tilefuse.protocol.ServerFile;
import io.tilefuse.server.dealing.Workshops;
import io.tilefuse.server.endpoints.Transactions;
import io.tilefuse.server.http.BodyLimits;
import io.tilefuse.server.http.Route;
import io.tilefuse.server.http.StalledClients;
import io.tilefuse.server.http.Traffic;
import io.tilefuse.server.monitoring.Metrics;
import io.tilefuse.server.monitoring.QueryLog;
import io.tilefuse.server.users.Authenticator;
import io.tilefuse.server.users.BrowserSessions;
import io.tilefuse.server.users.FailedLogins;
import io.tilefuse.server.users.Logins;
import io.tilefuse.server.users.SocketOwners;
import io.tilefuse.server.users.Users;
import io.tilefuse.views.Viewer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves one database over HTTP until it is closed. Closing it leaves the database open. */
public final class Server implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    /** For Jetty itself, for light routes, and for refusals. */
    private static final int SPARE_THREADS = 64;

    private final ServerSettings settings;
    private final Listeners listeners;
    private final ServerFile note;
    private final Traffic traffic;
    private final StalledClients stalled;
    private final Optional<SocketOwners> sockets;
    private final Users users;
    private final Transactions transactions;
    private final QueryLog log;
    private final Metrics metrics;
    private final List<Route> routes;
    private final SharingEndpoint sharing;
    private final Javalin javalin;
    private final PeriodicTasks chores;
    private @Nullable Path noteFile;

    private Server(Database database, ServerSettings settings, Listeners listeners) {
        this.settings = settings;
        this.listeners = listeners;
        note = new ServerFile(listeners.localUrl(), UUID.randomUUID().toString());
        traffic = new Traffic(settings.maxRequests());
        stalled = new StalledClients(settings.maxRequests());
        sockets = SocketOwners.ofThisMachine(listeners.localAddress());
        users = new Users(database);
        transactions = new Transactions(database, settings.maxTransactions());
        log = new QueryLog(settings.queryLog());
        metrics = new Metrics(database.runner(), traffic, transactions::count, log);
        Viewer viewer = new Viewer(database);
        Authenticator authenticator = authenticator();
        sharing = new SharingEndpoint(
                users, authenticator.sessions(), new Workshops(viewer, settings.fileAccess(), traffic));
        routes = Routes.of(database, settings, traffic, transactions, metrics, viewer, sharing, authenticator);
        Gate gate = gate(database, authenticator);
        javalin = Javalin.start(config -> configure(config, gate));
        chores = new PeriodicTasks(traffic::patrol, stalled::patrol, transactions::sweep, log::flush, sharing::patrol);
    }

    /**
     * Returns once queries are taken.
     *
     * @throws IOException if the address cannot be bound
     * @throws IllegalArgumentException if other machines could reach a database that has no users
     */
    public static Server start(Database database, ServerSettings settings) throws IOException {
        if (new Users(database).isEmpty()) {
            settings.requireLoopback();
        }
        Listeners listeners = new Listeners(settings);
        try {
            return new Server(database, settings, listeners);
        } catch (RuntimeException e) {
            listeners.close();
            throw e;
        }
    }

    /** Where the server listens, without a path. */
    public URI url() {
        return listeners.url();
    }

    public int port() {
        return url().getPort();
    }

    /** Whether other machines can reach the server without TLS, and so would send passwords in the clear. */
    public boolean isExposed() {
        return !settings.isLoopback() && settings.tls().isEmpty();
    }

    /** Whether every account of this machine is let in: there are no users, and the system cannot tell who connects. */
    public boolean isOpenToAllAccounts() {
        return sockets.isEmpty() && users.isEmpty() && !settings.isPrivate();
    }

    /** What lets its holder do all that this process may. */
    public String token() {
        return note.token();
    }

    /** Leaves a {@link ServerFile} in the database's folder until the server is closed, and measures that folder. */
    public void announceIn(Path folder) throws IOException {
        noteFile = note.write(folder);
        metrics.watch(folder);
    }

    List<Route> routes() {
        return routes;
    }

    /** Refuses new work, lets the work under way end or cancels it, and rolls back the transactions that are open. */
    @Override
    public void close() {
        if (noteFile != null && !noteFile.toFile().delete() && Files.exists(noteFile)) {
            LOG.warn("Cannot delete {}", noteFile);
        }
        traffic.stop(settings.stopTimeout());
        try {
            javalin.stop();
        } catch (JavalinException e) {
            LOG.warn("Stopped before every request had ended: {}", String.valueOf(e.getCause()));
        }
        transactions.close();
        chores.close();
    }

    private Authenticator authenticator() {
        Ticker clock = Ticker.systemTicker();
        Logins logins = new Logins(users, new FailedLogins(settings.maxFailedLogins(), clock));
        boolean trustsLocals = settings.isLoopback() && (sockets.isPresent() || !settings.isPrivate());
        return new Authenticator(users, logins, new BrowserSessions(users, clock), note.token(), trustsLocals);
    }

    private Gate gate(Database database, Authenticator authenticator) {
        return new Gate(
                settings,
                authenticator,
                sockets,
                new BodyLimits(
                        settings.maxUploadBytes(), database.runner().settings().maxQueryLength()),
                traffic,
                stalled,
                outcome -> {
                    log.add(outcome);
                    metrics.add(outcome);
                });
    }

    private void configure(JavalinConfig config, Gate gate) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.http.prefer405over404 = true;
        // More threads than all who may wait: past a bound a request must be refused, not queued out of sight by Jetty.
        long threads = 2L * settings.maxRequests() + Logins.MOST_WAITING + SPARE_THREADS;
        QueuedThreadPool pool = new QueuedThreadPool((int) Math.min(Integer.MAX_VALUE, threads));
        pool.setName("tilefuse-http");
        config.jetty.threadPool = pool;
        listeners.addTo(config);
        sharing.addTo(config, gate);
        for (Route route : routes) {
            config.routes.addHttpHandler(route.method(), route.path(), context -> gate.serve(route, context));
        }
    }
}

package io.tilefuse.server;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.javalin.websocket.WsConfig;
import io.tilefuse.server.dealing.Workshops;
import io.tilefuse.server.http.AccessLevel;
import io.tilefuse.server.http.Caller;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.server.http.Route;
import io.tilefuse.server.sharing.Guest;
import io.tilefuse.server.sharing.RateLimit;
import io.tilefuse.server.sharing.Rooms;
import io.tilefuse.server.users.Account;
import io.tilefuse.server.users.BrowserSessions;
import io.tilefuse.server.users.Users;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** The two WebSockets of a shared view: one for what is looked at, and one for tiles. Their handshakes pass the {@link Gate} as any request does. */
final class SharingEndpoint {
    /** Whoever knows the id may join, so it must be too long to guess. */
    private static final Pattern ID = Pattern.compile("[\\w-]{16,64}");

    private static final String GUEST = Guest.class.getName();
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(2);

    private static final int JOINS_PER_SECOND = 2;

    /** A full view behind one proxy can lose its connections several times over. */
    private static final int BURST_OF_JOINS = 128;

    private static final int MOST_JOINERS = 50_000;

    private record Joiner(String name, InetAddress client) {}

    private final Cache<Joiner, RateLimit> joins = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofSeconds(BURST_OF_JOINS / JOINS_PER_SECOND))
            .maximumSize(MOST_JOINERS)
            .build();
    private final Users users;
    private final BrowserSessions sessions;
    private final Rooms rooms = new Rooms();
    private final Workshops workshops;
    private final Route ofView =
            Route.get("/shared/{id}", AccessLevel.READ, this::welcome).light();
    private final Route ofTiles =
            Route.get("/shared/{id}/tiles", AccessLevel.READ, this::welcome).light();

    SharingEndpoint(Users users, BrowserSessions sessions, Workshops workshops) {
        this.sessions = sessions;
        this.users = users;
        this.workshops = workshops;
    }

    List<Route> routes() {
        return List.of(ofView, ofTiles);
    }

    void addTo(JavalinConfig config, Gate gate) {
        config.jetty.modifyWebSocketServletFactory(sockets -> {
            sockets.setMaxTextMessageSize(Rooms.LONGEST_MESSAGE_BYTES);
            sockets.setMaxBinaryMessageSize(1);
            sockets.setIdleTimeout(IDLE_TIMEOUT);
            // Tiles are compressed already, and would be deflated again for each viewer.
            sockets.getAvailableExtensionNames().remove("permessage-deflate");
        });
        config.routes.wsBeforeUpgrade(context -> gate.guardUpgrade(ofView, context));
        config.routes.ws(ofView.path(), this::listen);
        config.routes.ws(ofTiles.path(), this::listenForTiles);
    }

    void patrol() {
        rooms.patrol();
        workshops.patrol();
    }

    private void welcome(Exchange exchange) {
        Context context = exchange.context();
        Caller caller = exchange.caller();
        if (context.header("Sec-WebSocket-Version") == null) {
            throw new Refusal(HttpStatus.UPGRADE_REQUIRED, "this is a WebSocket. The console at / speaks to it.")
                    .with("Upgrade", "websocket");
        }
        if (!caller.site().isEmpty()) {
            throw new Refusal(HttpStatus.FORBIDDEN, "a page of another origin may not join a shared view");
        }
        if (!ID.matcher(context.pathParam("id")).matches()) {
            throw Refusal.badRequest("a view's id has 16 to 64 ASCII letters, digits and signs of _ -");
        }
        Joiner joiner = new Joiner(caller.name(), exchange.link().client());
        if (!joins.get(joiner, first -> new RateLimit(JOINS_PER_SECOND, BURST_OF_JOINS))
                .take(1)) {
            throw new Refusal(
                            HttpStatus.TOO_MANY_REQUESTS,
                            "a user may join shared views " + JOINS_PER_SECOND
                                    + " times a second from one address. Try again in 1 s.")
                    .with(Header.RETRY_AFTER, 1);
        }
        context.attribute(GUEST, new Guest(caller.name(), welcomeOf(caller, BrowserSessions.shownBy(context))));
    }

    /** Tells whether what a caller showed would still let them in. */
    private BooleanSupplier welcomeOf(Caller caller, Optional<BrowserSessions.Secrets> session) {
        if (caller.name().isEmpty()) {
            return () -> caller.may(AccessLevel.OWNER) || users.isEmpty();
        }
        if (session.isPresent()) {
            return () -> sessions.find(session.get()).isPresent();
        }
        Optional<Account> account = users.find(caller.name());
        return () -> account.isPresent() && users.find(caller.name()).equals(account);
    }

    private void listen(WsConfig socket) {
        socket.onConnect(event ->
                rooms.join(event.pathParam("id"), Objects.requireNonNull(event.attribute(GUEST)), event.session));
        socket.onMessage(event -> rooms.hear(event.session, event.message()));
        socket.onBinaryMessage(event -> rooms.hear(event.session, ""));
        socket.onPong(event -> rooms.answeredPing(event.session));
        socket.onClose(event -> rooms.leave(event.session));
        socket.onError(event -> rooms.leave(event.session));
    }

    private void listenForTiles(WsConfig socket) {
        socket.onConnect(event ->
                workshops.join(event.pathParam("id"), Objects.requireNonNull(event.attribute(GUEST)), event.session));
        socket.onMessage(event -> workshops.hear(event.session, event.message()));
        socket.onBinaryMessage(event -> workshops.hear(event.session, event.data()));
        socket.onPong(event -> workshops.answeredPing(event.session));
        socket.onClose(event -> workshops.ended(event.session));
        socket.onError(event -> workshops.ended(event.session));
    }
}

package io.tilefuse.server;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.AccessLevel;
import io.tilefuse.server.http.BodyLimits;
import io.tilefuse.server.http.Caller;
import io.tilefuse.server.http.ClientConnection;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.server.http.Reply;
import io.tilefuse.server.http.RequestQuota;
import io.tilefuse.server.http.Route;
import io.tilefuse.server.http.StalledClients;
import io.tilefuse.server.http.Traffic;
import io.tilefuse.server.monitoring.RequestOutcome;
import io.tilefuse.server.users.Authenticator;
import io.tilefuse.server.users.BrowserSessions;
import io.tilefuse.server.users.SocketOwners;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** What happens around every endpoint: the checks before it, and the end of its reply, whether it returns or throws. */
final class Gate {
    private static final Pattern ID = Pattern.compile("\\w[\\w.:-]{0,127}");

    private final OriginGuard origins;
    private final Authenticator authenticator;
    private final Optional<SocketOwners> sockets;
    private final BodyLimits limits;
    private final Traffic traffic;
    private final StalledClients stalled;
    private final Consumer<RequestOutcome> observer;
    private final AtomicLong requests = new AtomicLong();

    /** For those whose password may yet come in the body. They have seats of their own, and so crowd out nobody else. */
    private final RequestQuota porch;

    Gate(
            ServerSettings settings,
            Authenticator authenticator,
            Optional<SocketOwners> sockets,
            BodyLimits limits,
            Traffic traffic,
            StalledClients stalled,
            Consumer<RequestOutcome> observer) {
        this.origins = new OriginGuard(settings);
        this.authenticator = authenticator;
        this.sockets = sockets;
        this.limits = limits;
        this.traffic = traffic;
        this.stalled = stalled;
        this.observer = observer;
        this.porch = new RequestQuota(settings.maxRequests(), "requests that have not yet shown a password");
    }

    void serve(Route route, Context context) {
        Exchange exchange = new Exchange(
                requests.incrementAndGet(),
                route,
                context,
                new Form(limits, route.endpoint().xmlParameter()));
        RequestQuota.Seat watched = stalled.watch(exchange.link());
        RequestQuota.Seat seat = RequestQuota.Seat.NONE;
        try {
            admit(exchange);
            seat = route.isWork() ? traffic.enter() : seat;
            answer(exchange);
            observer.accept(RequestOutcome.answered(exchange));
        } catch (IOException | RuntimeException | Error failure) {
            // Errors too: left to Javalin, one would end a half-sent result as if it were whole.
            refuse(exchange, failure);
        } finally {
            exchange.form().close();
            seat.close();
            watched.close();
        }
    }

    /** Lets a WebSocket's handshake go on only if the checks and the route's endpoint find no fault with it. */
    void guardUpgrade(Route route, Context context) {
        Exchange exchange = new Exchange(
                requests.incrementAndGet(),
                route,
                context,
                new Form(limits, route.endpoint().xmlParameter()));
        try {
            admit(exchange);
            traffic.requireOpen();
            route.endpoint().answer(exchange);
            exchange.form().close();
        } catch (IOException | RuntimeException failure) {
            context.skipRemainingHandlers();
            refuse(exchange, failure);
        }
    }

    /** Finds out who calls, before the body is read if a header tells. */
    private void admit(Exchange exchange) {
        Context context = exchange.context();
        Optional<String> site = origins.check(context);
        AccessLevel needed = exchange.route().access();
        Caller sender = BrowserSessions.shownBy(context)
                .map(secrets -> authenticator.bySession(secrets, needed))
                .or(() -> authenticator.byHeader(
                        context.header(Header.AUTHORIZATION), exchange.link().client()))
                .orElseGet(() -> needed == AccessLevel.ANYONE ? Caller.STRANGER : byParameters(exchange));
        if (sender.equals(Caller.LOCAL) && needed != AccessLevel.ANYONE) {
            requireOwnAccount(exchange.link());
        }
        Caller caller = site.map(sender::from).orElse(sender);
        exchange.identify(caller);
        if (!caller.may(needed)) {
            throw needed == AccessLevel.OWNER
                    ? new Refusal(
                            HttpStatus.FORBIDDEN, "only a command that can read the database's folder may do this")
                    : Refusal.of(
                            HttpStatus.FORBIDDEN,
                            ErrorCode.READ_ONLY
                                    .error("this request needs the right to write")
                                    .advise(caller.whyReadOnly()));
        }
    }

    private void requireOwnAccount(ClientConnection link) {
        if (sockets.isPresent() && !link.isTrusted(sockets.get()::isOurs)) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "this server has no users, so it answers only the account that started it. If it is not yours, start"
                            + " one of your own with another --port. Its owner can let others in with rasql user add.");
        }
    }

    @SuppressWarnings("try") // The seat works by being held.
    private Caller byParameters(Exchange exchange) {
        Form form = exchange.form();
        InetAddress client = exchange.link().client();
        try (RequestQuota.Seat seat = porch.take()) {
            form.read(exchange.context(), () -> authenticator.byParameters(form, client));
        }
        return authenticator.byParameters(form, client);
    }

    private void answer(Exchange exchange) throws IOException {
        Form form = exchange.form();
        if (!exchange.route().isWork()) {
            form.readUrl(exchange.context());
            exchange.route().endpoint().answer(exchange);
        } else {
            form.read(exchange.context(), () -> {});
            form.get(Protocol.ID).ifPresent(id -> name(exchange, id));
            traffic.work(exchange);
        }
        form.close();
        exchange.reply().finish();
    }

    private static void name(Exchange exchange, String id) {
        if (!ID.matcher(id).matches()) {
            throw Refusal.badRequest(
                    "an id has 1 to 128 ASCII letters, digits and signs of _ . : -, and starts with none of the last three");
        }
        exchange.name(id);
        exchange.reply().lastingHeader(Protocol.ID_HEADER, id);
    }

    private void refuse(Exchange exchange, Throwable failure) {
        Reply reply = exchange.reply();
        if (reply.isAbandoned()) {
            observer.accept(RequestOutcome.abandoned(exchange));
            return;
        }
        Refusal refusal = exchange.route().endpoint().refusal(failure, exchange);
        exchange.form().close();
        boolean bodyLeft = !exchange.form().isRead() && hasBody(exchange.context());
        if (bodyLeft) {
            reply.lastingHeader(Header.CONNECTION, "close");
        }
        reply.fail(refusal);
        observer.accept(RequestOutcome.refused(exchange, refusal));
        if (bodyLeft) {
            exchange.link().linger(exchange.context().req());
        }
    }

    private static boolean hasBody(Context context) {
        return context.req().getContentLengthLong() > 0 || context.header(Header.TRANSFER_ENCODING) != null;
    }
}

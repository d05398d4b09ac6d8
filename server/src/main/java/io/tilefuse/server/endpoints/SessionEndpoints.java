package io.tilefuse.server.endpoints;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.engine.Database;
import io.tilefuse.server.http.AccessLevel;
import io.tilefuse.server.http.Caller;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Json;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.server.users.Authenticator;
import io.tilefuse.server.users.BrowserSessions;
import io.tilefuse.server.users.Role;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;

/** Logs the console in and out, and tells it who its user is and whether the database has changed. */
public final class SessionEndpoints {
    private final Database database;
    private final Authenticator authenticator;

    /** Another database may have stood behind this address before. */
    private final UUID epoch = UUID.randomUUID();

    public SessionEndpoints(Database database, Authenticator authenticator) {
        this.database = database;
        this.authenticator = authenticator;
    }

    public void describe(Exchange exchange) throws IOException {
        Caller caller = exchange.caller();
        Role role = caller.may(AccessLevel.WRITE) ? Role.READ_WRITE : Role.READ_ONLY;
        String revision = epoch + "/" + database.administration().revision();
        send(exchange, Map.of("name", caller.name(), "role", role.toString(), "revision", revision));
    }

    /** The password comes as HTTP Basic does, so that no body of a stranger's has to be read. */
    public void logIn(Exchange exchange) throws IOException {
        if (!exchange.caller().site().isEmpty()) {
            throw new Refusal(HttpStatus.FORBIDDEN, "a page of another origin may not log in");
        }
        Context context = exchange.context();
        BrowserSessions.Secrets secrets =
                authenticator.openSession(context, exchange.link().client());
        exchange.reply().header(Header.SET_COOKIE, BrowserSessions.setCookie(context, secrets.cookie()));
        send(exchange, Map.of("key", secrets.key()));
    }

    public void logOut(Exchange exchange) {
        Context context = exchange.context();
        BrowserSessions.shownBy(context).ifPresent(authenticator.sessions()::close);
        exchange.reply().header(Header.SET_COOKIE, BrowserSessions.setCookie(context, ""));
    }

    private static void send(Exchange exchange, Map<String, String> fields) throws IOException {
        exchange.reply().header(Header.CACHE_CONTROL, "no-store");
        exchange.reply().json(Json.write(fields));
    }
}

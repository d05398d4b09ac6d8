package io.tilefuse.server.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.AccessLevel;
import io.tilefuse.server.http.Caller;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Refusal;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells who sent a request, from the console's session, the server's token, HTTP Basic, or rasdaman's parameters. */
public final class Authenticator {
    /** A browser knows no such scheme, and so leaves the asking to the console. */
    private static final String SESSION_CHALLENGE = "Session realm=\"Tilefuse\"";

    private final Users users;
    private final Logins logins;
    private final BrowserSessions sessions;
    private final byte[] token;
    private final boolean loopbackOnly;

    public Authenticator(Users users, Logins logins, BrowserSessions sessions, String token, boolean loopbackOnly) {
        this.users = users;
        this.logins = logins;
        this.sessions = sessions;
        this.token = token.getBytes(UTF_8);
        this.loopbackOnly = loopbackOnly;
    }

    public BrowserSessions sessions() {
        return sessions;
    }

    /** Without a session that is still good, the caller is a stranger, whom only a route for anyone takes. */
    public Caller bySession(BrowserSessions.Secrets secrets, AccessLevel needed) {
        Optional<Caller> caller =
                isOpen() ? Optional.of(Caller.LOCAL) : sessions.find(secrets).map(Authenticator::callerOf);
        if (caller.isEmpty() && needed != AccessLevel.ANYONE) {
            throw Logins.unauthorized("You are not logged in.").with(Header.WWW_AUTHENTICATE, SESSION_CHALLENGE);
        }
        return caller.orElse(Caller.STRANGER);
    }

    /** Opens a session for the name and password that a request has as HTTP Basic. */
    public BrowserSessions.Secrets openSession(Context context, InetAddress client) {
        String[] words = Objects.requireNonNullElse(context.header(Header.AUTHORIZATION), "")
                .split(" ", 2);
        try {
            if (words.length < 2 || !words[0].equalsIgnoreCase("Basic")) {
                throw malformed();
            }
            return sessions.open(basic(words[1].strip(), client));
        } catch (Refusal refusal) {
            throw BrowserSessions.shownBy(context).isPresent()
                    ? refusal.with(Header.WWW_AUTHENTICATE, SESSION_CHALLENGE)
                    : refusal;
        }
    }

    /** The caller, unless only the request's parameters can tell. */
    public Optional<Caller> byHeader(@Nullable String authorization, InetAddress client) {
        String[] words = Objects.requireNonNullElse(authorization, "").split(" ", 2);
        String credentials = words.length == 2 ? words[1].strip() : "";
        // Even without users: a stale note in one folder must not lead a command to another folder's server.
        if (words[0].equalsIgnoreCase("Bearer")) {
            if (!MessageDigest.isEqual(credentials.getBytes(UTF_8), token)) {
                throw Logins.unauthorized("the token is not this server's");
            }
            return Optional.of(new Caller("", AccessLevel.OWNER, ""));
        }
        if (isOpen()) {
            return Optional.of(Caller.LOCAL);
        }
        return words[0].equalsIgnoreCase("Basic")
                ? Optional.of(callerOf(basic(credentials, client)))
                : Optional.empty();
    }

    public Caller byParameters(Form form, InetAddress client) {
        Optional<String> name = form.get(Protocol.USER_NAME);
        Optional<String> password = form.get(Protocol.PASSWORD);
        if (name.isEmpty() || password.isEmpty()) {
            throw Logins.unauthorized("this server needs a user's name and password. Send them by HTTP Basic, or as the"
                    + " parameters username and password"
                    + (form.isRead() ? "." : " ahead of any large file or query."));
        }
        return callerOf(logins.verify(name.get(), password.get(), client));
    }

    /** A server that other machines can reach stays shut when its last user is removed. */
    private boolean isOpen() {
        return loopbackOnly && users.isEmpty();
    }

    private Account basic(String credentials, InetAddress client) {
        String[] pair = decode(credentials).split(":", 2);
        if (pair.length < 2) {
            throw malformed();
        }
        return logins.verify(pair[0], pair[1], client);
    }

    private static String decode(String credentials) {
        try {
            return new String(Base64.getDecoder().decode(credentials), UTF_8);
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    private static Refusal malformed() {
        return Logins.unauthorized("Basic credentials are name:password, in Base64");
    }

    private static Caller callerOf(Account account) {
        return new Caller(account.name(), account.role() == Role.READ_WRITE ? AccessLevel.WRITE : AccessLevel.READ, "");
    }
}

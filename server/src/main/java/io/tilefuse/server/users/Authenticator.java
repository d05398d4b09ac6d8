package io.tilefuse.server.users;

import static java.nio.charset.StandardCharsets.UTF_8;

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

/** Tells who sent a request, from the server's token, HTTP Basic, or rasdaman's parameters. */
public final class Authenticator {
    private final Users users;
    private final Logins logins;
    private final byte[] token;
    private final boolean loopbackOnly;

    public Authenticator(Users users, Logins logins, String token, boolean loopbackOnly) {
        this.users = users;
        this.logins = logins;
        this.token = token.getBytes(UTF_8);
        this.loopbackOnly = loopbackOnly;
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
        // A server that other machines can reach stays shut when its last user is removed.
        if (loopbackOnly && users.isEmpty()) {
            return Optional.of(Caller.LOCAL);
        }
        return words[0].equalsIgnoreCase("Basic") ? Optional.of(basic(credentials, client)) : Optional.empty();
    }

    public Caller byParameters(Form form, InetAddress client) {
        Optional<String> name = form.get(Protocol.USER_NAME);
        Optional<String> password = form.get(Protocol.PASSWORD);
        if (name.isEmpty() || password.isEmpty()) {
            throw Logins.unauthorized("this server needs a user's name and password. Send them by HTTP Basic, or as the"
                    + " parameters username and password"
                    + (form.isRead() ? "." : " ahead of any large file or query."));
        }
        return logIn(name.get(), password.get(), client);
    }

    private Caller basic(String credentials, InetAddress client) {
        String[] pair = decode(credentials).split(":", 2);
        if (pair.length < 2) {
            throw malformed();
        }
        return logIn(pair[0], pair[1], client);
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

    private Caller logIn(String name, String password, InetAddress client) {
        Account account = logins.verify(name, password, client);
        return new Caller(name, account.role() == Role.READ_WRITE ? AccessLevel.WRITE : AccessLevel.READ, "");
    }
}

package io.tilefuse.server.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Ticker;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The log-ins of the console, which live in memory.
 *
 * <p>A session is shown by two secrets together. One is a cookie, which no script can read. But a browser sends cookies
 * to every port of a host, and with requests that other pages start. So the other is a key, which only pages of our own
 * origin have, and which they send as a parameter. Neither is worth anything alone.
 */
public final class BrowserSessions {
    /** A request that has this parameter is judged by its session alone, whatever password the browser remembers. */
    public static final String KEY_PARAMETER = "session";

    static final Duration LIFETIME = Duration.ofDays(7);
    static final int MOST_FOR_A_USER = 32;

    private static final int SECRET_BYTES = 32;

    /** The two halves of a new session. */
    public record Secrets(String cookie, String key) {}

    private record Login(Account account, long startNanos) {}

    private final Users users;
    private final Ticker clock;
    private final SecureRandom random = new SecureRandom();

    /** The oldest first, by a digest of their secrets, so that the time of a look-up tells nothing. */
    private final Map<String, Login> logins = new LinkedHashMap<>();

    public BrowserSessions(Users users, Ticker clock) {
        this.users = users;
        this.clock = clock;
    }

    /** What a request shows, if it wants to be judged by a session. */
    public static Optional<Secrets> shownBy(Context context) {
        return Optional.ofNullable(context.queryParam(KEY_PARAMETER))
                .map(key -> new Secrets(Objects.requireNonNullElse(context.cookie(cookieName(context)), ""), key));
    }

    /** The value of a Set-Cookie header. An empty cookie removes it. */
    public static String setCookie(Context context, String cookie) {
        // A proxy may have taken the TLS off the request.
        boolean secure = context.req().isSecure()
                || Objects.requireNonNullElse(context.header(Header.ORIGIN), "").startsWith("https:");
        return cookieName(context) + "=" + cookie + "; HttpOnly; SameSite=Strict" + (secure ? "; Secure" : "")
                + (cookie.isEmpty() ? "; Max-Age=0" : "");
    }

    /** Servers on one host must not replace each other's. */
    private static String cookieName(Context context) {
        return "tilefuse-" + context.req().getServerPort();
    }

    /** Past a user's limit, the oldest of theirs ends. */
    public synchronized Secrets open(Account account) {
        logins.values().removeIf(login -> !isValid(login));
        List<String> own = logins.entrySet().stream()
                .filter(entry -> entry.getValue().account().equals(account))
                .map(Map.Entry::getKey)
                .toList();
        if (own.size() >= MOST_FOR_A_USER) {
            logins.remove(own.get(0));
        }
        Secrets secrets = new Secrets(secret(), secret());
        logins.put(digest(secrets), new Login(account, clock.read()));
        return secrets;
    }

    /** Empty once the session is old or closed, or its user has been removed or given a new password or role. */
    public synchronized Optional<Account> find(Secrets secrets) {
        return Optional.ofNullable(logins.get(digest(secrets)))
                .filter(this::isValid)
                .map(Login::account);
    }

    public synchronized void close(Secrets secrets) {
        logins.remove(digest(secrets));
    }

    private boolean isValid(Login login) {
        return clock.read() - login.startNanos() < LIFETIME.toNanos()
                && users.find(login.account().name()).equals(Optional.of(login.account()));
    }

    private String secret() {
        byte[] bytes = new byte[SECRET_BYTES];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    private static String digest(Secrets secrets) {
        try {
            byte[] both = (secrets.cookie() + " " + secrets.key()).getBytes(UTF_8);
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(both));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}

package io.tilefuse.server.users;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.server.http.Refusal;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Limits guessing. Failures are counted for a minute from the first, by address and name together, so that nobody can
 * lock a user out from elsewhere. An address that tries many names is limited too, at ten times the count.
 */
public final class FailedLogins {
    private static final Duration WINDOW = Duration.ofMinutes(1);
    private static final int NAMES_PER_ADDRESS = 10;
    private static final int MOST_COUNTS = 50_000;
    private static final String ANY_NAME = "*";
    private static final String IMPOSSIBLE_NAME = "?";

    private final int limit;
    private final Cache<Source, AtomicInteger> counts;

    private record Source(String name, String network) {
        static Source of(String name, InetAddress client) {
            // One IPv6 customer has all the addresses that share eight bytes.
            byte[] address = client.getAddress();
            return new Source(name, HexFormat.of().formatHex(address, 0, Math.min(address.length, 8)));
        }

        static Source ofUser(String name, InetAddress client) {
            return of(Account.isName(name) ? name : IMPOSSIBLE_NAME, client);
        }
    }

    public FailedLogins(int limit, Ticker clock) {
        this.limit = limit;
        this.counts = Caffeine.newBuilder()
                .ticker(clock)
                .expireAfterWrite(WINDOW)
                .maximumSize(MOST_COUNTS)
                .build();
    }

    public void count(String name, InetAddress client) {
        counts.get(Source.ofUser(name, client), first -> new AtomicInteger()).incrementAndGet();
        counts.get(Source.of(ANY_NAME, client), first -> new AtomicInteger()).incrementAndGet();
    }

    public void requireFewFor(String name, InetAddress client) {
        requireBelow(limit, Source.ofUser(name, client));
    }

    public void requireFewFrom(InetAddress client) {
        requireBelow((long) limit * NAMES_PER_ADDRESS, Source.of(ANY_NAME, client));
    }

    private void requireBelow(long most, Source source) {
        AtomicInteger count = counts.getIfPresent(source);
        if (count != null && count.get() >= most) {
            Duration age = counts.policy()
                    .expireAfterWrite()
                    .flatMap(expiry -> expiry.ageOf(source))
                    .orElse(WINDOW);
            long seconds = Math.max(1, WINDOW.toSeconds() - age.toSeconds());
            throw new Refusal(
                            HttpStatus.TOO_MANY_REQUESTS,
                            most
                                    + " log-ins from this address have failed within a minute (--max-failed-logins). Try again in "
                                    + seconds + " s.")
                    .with(Header.RETRY_AFTER, seconds);
        }
    }
}

package io.tilefuse.remote;

import java.time.Duration;

/**
 * How long a server is waited for.
 *
 * @param silence the longest wait for a connection, or for the next byte
 * @param tries of a request that fails in a way that may pass
 * @param firstPause before the second try. Each further one is three times as long
 */
public record Patience(Duration silence, int tries, Duration firstPause) {
    public static final Patience USUAL = new Patience(Duration.ofSeconds(20), 4, Duration.ofMillis(200));
}

package io.tilefuse.server.sharing;

/** A rate that may be passed for a burst. Thread-safe. */
public final class RateLimit {
    private final double perSecond;
    private final double burst;
    private double left;
    private long counted = System.nanoTime();

    public RateLimit(double perSecond, double burst) {
        this.perSecond = perSecond;
        this.burst = burst;
        this.left = burst;
    }

    /** Takes so much, unless less is left. */
    public synchronized boolean take(double amount) {
        long now = System.nanoTime();
        left = Math.min(burst, left + (double) (now - counted) * perSecond / 1e9);
        counted = now;
        boolean enough = left >= amount;
        left -= enough ? amount : 0;
        return enough;
    }
}

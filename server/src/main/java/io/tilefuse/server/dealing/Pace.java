package io.tilefuse.server.dealing;

/** How long a device takes for a tile, from when it is dealt until it is back, and so with all transfer. Times are in seconds. */
final class Pace {
    /** The first tile also pays for fetching and compiling the kernel. */
    private static final int LEAST_TILES = 2;

    private static final double NEWEST_WEIGHT = 0.3;
    private static final double FRESH_FOR = 5;

    private double secondsPerWork;
    private long tiles;
    private double measuredAt;

    void measure(double seconds, double work, double now) {
        double weight = tiles < LEAST_TILES || !isFresh(now) ? 1 : NEWEST_WEIGHT;
        secondsPerWork += weight * (seconds / work - secondsPerWork);
        measuredAt = now;
        tiles++;
    }

    double secondsFor(double work) {
        return secondsPerWork * work;
    }

    boolean isKnown() {
        return tiles >= LEAST_TILES;
    }

    boolean isFresh(double now) {
        return now - measuredAt < FRESH_FOR;
    }
}

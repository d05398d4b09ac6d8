package io.tilefuse.server.dealing;

/** How long a device takes for a tile, from when it is dealt until it is back, and so with all transfer. Times are in seconds. */
final class Pace {
    private static final double NEWEST_WEIGHT = 0.3;
    private static final double FRESH_FOR = 5;

    private double secondsPerWork;
    private boolean isKnown;
    private double measuredAt = Double.NEGATIVE_INFINITY;

    void measure(double seconds, double work, double now) {
        double weight = isFresh(now) ? NEWEST_WEIGHT : 1;
        secondsPerWork += weight * (seconds / work - secondsPerWork);
        measuredAt = now;
        isKnown = true;
    }

    /** Takes a time that may be far too long, until the next measurement replaces it. */
    void fear(double seconds, double work) {
        secondsPerWork = seconds / work;
        measuredAt = Double.NEGATIVE_INFINITY;
    }

    double secondsFor(double work) {
        return secondsPerWork * work;
    }

    boolean isKnown() {
        return isKnown;
    }

    boolean isFresh(double now) {
        return now - measuredAt < FRESH_FOR;
    }
}

package io.tilefuse.model.space;

import io.tilefuse.api.DomainBounds;
import java.io.Serializable;

/** Inclusive bounds on one axis. Either end may be open, which rasql writes as {@code *}. */
public record Interval(long lo, long hi) implements Serializable {
    public static final long OPEN_LO = Long.MIN_VALUE;
    public static final long OPEN_HI = Long.MAX_VALUE;
    public static final Interval ALL = new Interval(OPEN_LO, OPEN_HI);

    public Interval {
        DomainBounds.requireAscending(lo, hi);
    }

    public boolean isBounded() {
        return lo != OPEN_LO && hi != OPEN_HI;
    }

    /** The number of coordinates in a bounded interval. */
    public long extent() {
        return hi - lo + 1;
    }

    public boolean contains(Interval other) {
        return lo <= other.lo && other.hi <= hi;
    }

    public boolean intersects(Interval other) {
        return lo <= other.hi && other.lo <= hi;
    }

    @Override
    public String toString() {
        return (lo == OPEN_LO ? "*" : Long.toString(lo)) + ":" + (hi == OPEN_HI ? "*" : Long.toString(hi));
    }
}

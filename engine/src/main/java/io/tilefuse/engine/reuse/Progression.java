package io.tilefuse.engine.reuse;

import java.util.Optional;

/** Evenly spaced coordinates along one axis. The step may be negative. */
record Progression(long first, long step, long count) {
    /** Progressions that meet more seldom than this are taken not to meet. */
    private static final long LONGEST_PERIOD = 1024;

    Progression {
        step = count == 1 ? 1 : step;
    }

    long at(long place) {
        return first + place * step;
    }

    long least() {
        return Math.min(first, at(count - 1));
    }

    long greatest() {
        return Math.max(first, at(count - 1));
    }

    /** The places in this progression, counted from 0, of the coordinates that the other has too. */
    Optional<Progression> placesOf(Progression other) {
        long lo = Math.max(least(), other.least());
        long hi = Math.min(greatest(), other.greatest());
        long from = -Math.floorDiv(first - (step > 0 ? lo : hi), step);
        long to = Math.floorDiv((step > 0 ? hi : lo) - first, step);
        long period = Math.abs(other.step) / gcd(step, other.step);
        for (long place = from; place <= to && place < from + Math.min(period, LONGEST_PERIOD); place++) {
            if ((at(place) - other.first) % other.step == 0) {
                return Optional.of(new Progression(place, period, (to - place) / period + 1));
            }
        }
        return Optional.empty();
    }

    static long gcd(long a, long b) {
        return b == 0 ? Math.abs(a) : gcd(b, a % b);
    }
}

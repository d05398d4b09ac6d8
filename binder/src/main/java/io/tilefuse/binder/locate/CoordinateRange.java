package io.tilefuse.binder.locate;

import java.util.Optional;

/** One coordinate, or a closed range whose open ends are absent. */
public record CoordinateRange(Optional<CoordinateKey> lo, Optional<CoordinateKey> hi, boolean isRange) {
    public static CoordinateRange of(CoordinateKey key) {
        return new CoordinateRange(Optional.of(key), Optional.of(key), false);
    }

    public CoordinateKey key() {
        return lo.orElseThrow();
    }

    @Override
    public String toString() {
        return isRange
                ? lo.map(CoordinateKey::text).orElse("*") + ":"
                        + hi.map(CoordinateKey::text).orElse("*")
                : key().text();
    }
}

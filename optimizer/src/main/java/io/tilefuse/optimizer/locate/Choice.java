package io.tilefuse.optimizer.locate;

import java.util.Optional;

/** One coordinate, or a closed range whose open ends are absent. */
public record Choice(Optional<Key> lo, Optional<Key> hi, boolean isRange) {
    public static Choice of(Key key) {
        return new Choice(Optional.of(key), Optional.of(key), false);
    }

    Key key() {
        return lo.orElseThrow();
    }

    @Override
    public String toString() {
        return isRange ? lo.map(Key::text).orElse("*") + ":" + hi.map(Key::text).orElse("*") : key().text();
    }
}

package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import java.util.Locale;

/**
 * How a condenser combines values, in any order and grouping. It works on {@code long}, {@code int64}, {@code float}
 * and {@code double}; sums and products on {@code int64} and {@code double} only.
 */
public enum Reducer implements Combiner {
    SUM(Primitive.ADD),
    PRODUCT(Primitive.MULTIPLY),
    MIN(Primitive.MIN),
    MAX(Primitive.MAX);

    private final Primitive step;

    Reducer(Primitive step) {
        this.step = step;
    }

    /** The operation that takes in one more value. */
    public Primitive step() {
        return step;
    }

    /** The bits of the result for no values. */
    public long neutral(Atom type) {
        return switch (this) {
            case SUM -> type.fromDouble(0);
            case PRODUCT -> type.fromDouble(1);
            case MIN -> type.greatest();
            case MAX -> type.least();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

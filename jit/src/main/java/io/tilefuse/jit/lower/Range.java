package io.tilefuse.jit.lower;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Primitive;
import java.util.List;

/** Bounds on an integer that follow from types alone. Doubles cannot overflow here, and are exact where it matters. */
record Range(double low, double high) {
    private static final Range UNKNOWN = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    private static final Range EXACT = new Range(-0x1p52, 0x1p52);

    static Range of(Atom type) {
        return new Range(type.toDouble(type.least()), type.toDouble(type.greatest()));
    }

    /** Bounds on the primitive's result, if nothing wraps. */
    static Range of(Primitive primitive, List<Range> operands) {
        Range a = operands.get(0);
        Range b = operands.get(operands.size() - 1);
        boolean natural = a.low >= 0 && b.low >= 0;
        return switch (primitive) {
            case ADD -> new Range(a.low + b.low, a.high + b.high);
            case SUBTRACT -> new Range(a.low - b.high, a.high - b.low);
            case MULTIPLY -> a.times(b.low).union(a.times(b.high));
            case DIVIDE, REMAINDER, SHIFT_RIGHT -> new Range(natural ? 0 : -a.magnitude(), a.magnitude());
            case MIN -> new Range(Math.min(a.low, b.low), Math.min(a.high, b.high));
            case MAX -> new Range(Math.max(a.low, b.low), Math.max(a.high, b.high));
            case ABS -> new Range(0, a.magnitude());
            case AND -> natural ? new Range(0, Math.min(a.high, b.high)) : UNKNOWN;
            case OR, XOR -> natural ? new Range(0, a.high + b.high) : UNKNOWN;
            case SELECT -> operands.get(1).union(b);
            default -> UNKNOWN;
        };
    }

    /** These bounds for a value of the type, which wraps whatever lies outside it. */
    Range as(Atom type) {
        return fits(type) && within(EXACT) ? this : of(type);
    }

    boolean fits(Atom type) {
        return within(of(type));
    }

    double magnitude() {
        return Math.max(-low, high);
    }

    private boolean within(Range other) {
        return low >= other.low && high <= other.high;
    }

    private Range times(double factor) {
        return new Range(Math.min(low * factor, high * factor), Math.max(low * factor, high * factor));
    }

    private Range union(Range other) {
        return new Range(Math.min(low, other.low), Math.max(high, other.high));
    }
}

package io.tilefuse.engine.task;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.plan.Step;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/**
 * What is known of a value throughout a box: it lies between two numbers, where -0 counts as less than 0, or is NaN if
 * that is allowed. Doubles hold every 32-bit integer; a 64-bit one has bounds only while it is small enough for them.
 *
 * @param input the slot of the input that the value is exactly equal to, or -1
 */
record ValueRange(double lo, double hi, boolean mayBeNan, int input) {
    private static final double EXACT_INTEGERS = 0x1p53;

    static ValueRange of(Atom type) {
        return new ValueRange(type.toDouble(type.least()), type.toDouble(type.greatest()), type.isFloating(), -1);
    }

    /** The bounds, if the type can hold them and a double can tell them from their neighbours; else the type's own. */
    static ValueRange between(Atom type, double lo, double hi, boolean mayBeNan) {
        if (type.isFloating()) {
            boolean rounds = type == Atom.FLOAT;
            return lo <= hi
                    ? new ValueRange(rounds ? (float) lo : lo, rounds ? (float) hi : hi, mayBeNan, -1)
                    : of(type);
        }
        boolean fits = lo >= type.toDouble(type.least()) && hi <= type.toDouble(type.greatest());
        // Adding zero turns the -0 that a product of doubles can give into an integer's only zero.
        return fits && Math.max(-lo, hi) < EXACT_INTEGERS ? new ValueRange(lo + 0.0, hi + 0.0, false, -1) : of(type);
    }

    static ValueRange exactly(Atom type, long bits) {
        return between(type, type.toDouble(bits), type.toDouble(bits), false);
    }

    boolean isConstant() {
        return !mayBeNan && Double.compare(lo, hi) == 0;
    }

    boolean isTrue() {
        return lo == 1;
    }

    boolean isFalse() {
        return hi == 0;
    }

    ValueRange asInput(int slot) {
        return new ValueRange(lo, hi, mayBeNan, slot);
    }

    /** Interval arithmetic, for the operations that thresholds and masks are made of. */
    static ValueRange of(Step.Operation operation, Atom operandType, ValueRange[] known) {
        Atom type = operation.type();
        List<Integer> operands = operation.operands();
        ValueRange a = known[operands.get(0)];
        ValueRange b = known[operands.get(operands.size() - 1)];
        boolean numbers = !a.mayBeNan && !b.mayBeNan;
        boolean exact =
                operandType.isFloating() || Math.max(Math.max(-a.lo, a.hi), Math.max(-b.lo, b.hi)) < EXACT_INTEGERS;
        return switch (operation.primitive()) {
            case CONVERT ->
                type.holds(operandType)
                        ? a
                        : operandType.isFloating() && !type.isFloating()
                                ? of(type)
                                : between(type, a.lo, a.hi, a.mayBeNan);
            case SELECT -> select(a, known[operands.get(1)], b);
            case LESS -> test(exact && numbers && a.hi < b.lo, exact && a.lo >= b.hi);
            case LESS_EQUAL -> test(exact && numbers && a.hi <= b.lo, exact && a.lo > b.hi);
            case EQUAL ->
                test(
                        numbers && (operands.get(0).equals(operands.get(1)) || (a.lo == b.hi && a.hi == b.lo)),
                        exact && (a.hi < b.lo || b.hi < a.lo));
            case NOT -> test(a.isFalse(), a.isTrue());
            case AND -> type == Atom.BOOL ? test(a.isTrue() && b.isTrue(), a.isFalse() || b.isFalse()) : of(type);
            case OR -> type == Atom.BOOL ? test(a.isTrue() || b.isTrue(), a.isFalse() && b.isFalse()) : of(type);
            case ADD -> corners(type, a, b, (x, y) -> x + y);
            case SUBTRACT -> corners(type, a, b, (x, y) -> x - y);
            case MULTIPLY -> corners(type, a, b, (x, y) -> x * y);
            case DIVIDE ->
                b.lo > 0 || b.hi < 0
                        ? corners(type, a, b, type.isFloating() ? (x, y) -> x / y : ValueRange::quotient)
                        : of(type);
            case MIN -> corners(type, a, b, Math::min);
            case MAX -> corners(type, a, b, Math::max);
            case ABS -> between(type, Math.max(0, Math.max(a.lo, -a.hi)), Math.max(-a.lo, a.hi), a.mayBeNan);
            default -> of(type);
        };
    }

    private static double quotient(double dividend, double divisor) {
        long truncated = (long) dividend / (long) divisor;
        return (double) truncated;
    }

    private static ValueRange test(boolean always, boolean never) {
        return new ValueRange(always ? 1 : 0, never ? 0 : 1, false, -1);
    }

    private static ValueRange select(ValueRange condition, ValueRange then, ValueRange otherwise) {
        if (condition.isConstant()) {
            return condition.isTrue() ? then : otherwise;
        }
        return new ValueRange(
                Math.min(then.lo, otherwise.lo),
                Math.max(then.hi, otherwise.hi),
                then.mayBeNan || otherwise.mayBeNan,
                -1);
    }

    /** For an operation that is monotonic in each operand. Finite operands cannot make a NaN. */
    private static ValueRange corners(Atom type, ValueRange a, ValueRange b, DoubleBinaryOperator op) {
        double largest = Math.max(Math.max(-a.lo, a.hi), Math.max(-b.lo, b.hi));
        if (!(largest < (type.isFloating() ? Double.POSITIVE_INFINITY : EXACT_INTEGERS))) {
            return of(type);
        }
        double p = op.applyAsDouble(a.lo, b.lo);
        double q = op.applyAsDouble(a.lo, b.hi);
        double r = op.applyAsDouble(a.hi, b.lo);
        double s = op.applyAsDouble(a.hi, b.hi);
        return between(
                type,
                Math.min(Math.min(p, q), Math.min(r, s)),
                Math.max(Math.max(p, q), Math.max(r, s)),
                a.mayBeNan || b.mayBeNan);
    }
}

package io.tilefuse.engine.random.model;

import java.math.BigInteger;

/** The operations on two numbers. {@link Induced} applies them to arrays and structs. */
public enum Binary {
    ADD("(%s + %s)"),
    SUBTRACT("(%s - %s)"),
    MULTIPLY("(%s * %s)"),
    DIVIDE("(%s / %s)"),
    DIV("div(%s, %s)"),
    MOD("mod(%s, %s)"),
    POW("pow(%s, %s)"),
    ATAN2("atan2(%s, %s)"),
    MIN("(%s min %s)"),
    MAX("(%s max %s)"),
    AND("(%s and %s)"),
    OR("(%s or %s)"),
    XOR("(%s xor %s)"),
    BIT("bit(%s, %s)"),
    EQUAL("(%s = %s)"),
    UNEQUAL("(%s != %s)"),
    LESS("(%s < %s)"),
    AT_MOST("(%s <= %s)"),
    GREATER("(%s > %s)"),
    AT_LEAST("(%s >= %s)");

    public final String pattern;

    Binary(String pattern) {
        this.pattern = pattern;
    }

    boolean isComparison() {
        return compareTo(EQUAL) >= 0;
    }

    Kind resultOf(Kind left, Kind right) {
        boolean floating = left.isFloating() || right.isFloating();
        Kind real = left.isWide() || right.isWide() ? Kind.DOUBLE : Kind.FLOAT;
        switch (this) {
            case ATAN2 -> ModelRefusal.unless(floating, "atan2 needs a floating operand");
            case MIN, MAX -> ModelRefusal.unless(left == right, "min and max need equal types");
            case AND, OR, XOR -> ModelRefusal.unless(left == Kind.BOOL && right == Kind.BOOL, "logic needs bools");
            case BIT -> ModelRefusal.unless(!floating, "bit needs integers");
            default -> {}
        }
        int widest = Math.max(left.bits, right.bits);
        return switch (this) {
            case ADD, SUBTRACT, MULTIPLY, DIV, MOD ->
                floating
                        ? real
                        : Kind.integer(
                                widest == 8 ? 16 : Math.max(32, widest),
                                left.signed || right.signed || this == SUBTRACT);
            case DIVIDE, POW, ATAN2 -> real;
            case MIN, MAX -> left;
            default -> Kind.BOOL;
        };
    }

    Number apply(Kind result, Number a, Number b) {
        return switch (this) {
            case MIN -> LESS.holds(a, b) ? a : b;
            case MAX -> GREATER.holds(a, b) ? a : b;
            case AND -> a.longValue() & b.longValue();
            case OR -> a.longValue() | b.longValue();
            case XOR -> a.longValue() ^ b.longValue();
            case BIT -> Kind.truth(Kind.whole(a).testBit(b.intValue()));
            case POW -> Unary.withinTwoUlps(result, power(a.doubleValue(), b.doubleValue()));
            case ATAN2 -> Unary.withinTwoUlps(result, StrictMath.atan2(a.doubleValue(), b.doubleValue()));
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, DIV, MOD -> {
                if (result.isFloating()) {
                    yield result.convert(onReals(a.doubleValue(), b.doubleValue()));
                }
                BigInteger exact = onIntegers(Kind.whole(a), Kind.whole(b));
                yield result.is64BitInteger() ? result.exactly(exact) : result.wrap(exact);
            }
            default -> Kind.truth(holds(a, b));
        };
    }

    /** Whether this comparison is true. NaN equals NaN, and is neither less nor greater than anything. */
    boolean holds(Number a, Number b) {
        double x = a.doubleValue();
        double y = b.doubleValue();
        if (x == y && !(a instanceof Double) && !(b instanceof Double)) {
            x = Kind.whole(a).compareTo(Kind.whole(b));
            y = 0;
        }
        boolean equal = x == y || (Double.isNaN(x) && Double.isNaN(y));
        return switch (this) {
            case EQUAL -> equal;
            case UNEQUAL -> !equal;
            case LESS -> x < y;
            case AT_MOST -> x <= y;
            case GREATER -> x > y;
            default -> x >= y;
        };
    }

    private static double power(double base, double exponent) {
        Undecided.when(Math.abs(base) == 1 && !Double.isFinite(exponent), "C and Java differ on such powers of 1");
        return StrictMath.pow(base, exponent);
    }

    private double onReals(double a, double b) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case MOD -> a % b;
            default -> a / b;
        };
    }

    private BigInteger onIntegers(BigInteger a, BigInteger b) {
        ModelRefusal.unless(b.signum() != 0 || (this != DIV && this != MOD), "division by zero");
        return switch (this) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case MOD -> a.remainder(b);
            default -> a.divide(b);
        };
    }
}

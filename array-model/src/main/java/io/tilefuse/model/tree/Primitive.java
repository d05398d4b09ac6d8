package io.tilefuse.model.tree;

import java.util.Locale;

/**
 * The operations that back ends implement; every cell operation of the language is a formula over them. None can fail.
 * Operands have the result's type, unless it says otherwise here.
 */
public enum Primitive {
    /** Wraps for the 32- and 64-bit integers. Narrower ones are never given operands that overflow. */
    ADD(2),
    /** Wraps as {@link #ADD} does. */
    SUBTRACT(2),
    /** Wraps as {@link #ADD} does. */
    MULTIPLY(2),
    /** For integers it truncates, wraps, and gives 0 for a divisor of 0. */
    DIVIDE(2),
    /** Has the dividend's sign. For integers it gives 0 for a divisor of 0. */
    REMAINDER(2),
    /** As {@link Math#min}. */
    MIN(2),
    /** As {@link Math#max}. */
    MAX(2),
    /** For signed and floating types. The least {@code long} or {@code int64} stays as it is. */
    ABS(1),
    /** For bools and, bit by bit, for integers. */
    AND(2),
    /** For bools and, bit by bit, for integers. */
    OR(2),
    /** For bools and, bit by bit, for integers. */
    XOR(2),
    /** For bools. */
    NOT(1),
    /** For {@code long} and {@code int64}, keeping the sign. The count is less than the type's width. */
    SHIFT_RIGHT(2),
    /** A bool from two operands of one type. False if either is NaN. */
    LESS(2),
    /** A bool from two operands of one type. False if either is NaN. */
    LESS_EQUAL(2),
    /** A bool from two operands of one type. False if either is NaN. */
    EQUAL(2),
    /** The second operand where the first, a bool, is true, and else the third. */
    SELECT(3),
    /**
     * From any other type, to any but bool. Integers wrap into the 32- and 64-bit types, and numbers round to the
     * nearest floating value. A floating value is truncated to an integer. Where the result then lies outside its
     * type, or the operand is NaN, the value is unspecified and must be discarded by a {@link #SELECT}.
     */
    CONVERT(1),
    // The rest are for floating types, with the meanings that Math gives them.
    FLOOR(1),
    CEIL(1),
    SQRT(1),
    EXP(1),
    LN(1),
    LOG10(1),
    SIN(1),
    COS(1),
    TAN(1),
    SINH(1),
    COSH(1),
    TANH(1),
    ASIN(1),
    ACOS(1),
    ATAN(1),
    ATAN2(2),
    POW(2);

    private final int arity;

    Primitive(int arity) {
        this.arity = arity;
    }

    public int arity() {
        return arity;
    }

    public boolean isComparison() {
        return this == LESS || this == LESS_EQUAL || this == EQUAL;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

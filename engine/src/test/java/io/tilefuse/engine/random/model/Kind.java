package io.tilefuse.engine.random.model;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;

/** The type of one number. A floating number is a Double; an integer is a Long, or a BigInteger if it must be. */
public enum Kind {
    BOOL(8, false),
    CHAR(8, false),
    OCTET(8, true),
    USHORT(16, false),
    SHORT(16, true),
    ULONG(32, false),
    LONG(32, true),
    UINT64(64, false),
    INT64(64, true),
    FLOAT(32, true),
    DOUBLE(64, true);

    /** The integers first, narrowest first, and then the floating types. */
    public static final List<Kind> ALL = List.of(values());

    public final int bits;
    public final boolean signed;
    public final BigInteger least;
    public final BigInteger greatest;

    Kind(int bits, boolean signed) {
        this.bits = bits;
        this.signed = signed;
        BigInteger limit = BigInteger.ONE.shiftLeft(signed ? bits - 1 : bits);
        this.least = signed ? limit.negate() : BigInteger.ZERO;
        this.greatest = name().equals("BOOL") ? BigInteger.ONE : limit.subtract(BigInteger.ONE);
    }

    static Kind integer(int bits, boolean signed) {
        return switch (bits) {
            case 16 -> signed ? SHORT : USHORT;
            case 32 -> signed ? LONG : ULONG;
            default -> signed ? INT64 : UINT64;
        };
    }

    public static BigInteger whole(Number integer) {
        return integer instanceof BigInteger big ? big : BigInteger.valueOf(integer.longValue());
    }

    static Number truth(boolean condition) {
        return condition ? 1L : 0L;
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    public boolean is64BitInteger() {
        return this == INT64 || this == UINT64;
    }

    boolean isWide() {
        return this != FLOAT && bits >= 32;
    }

    /** Whether every value of the other type is one of this type. */
    boolean holds(Kind other) {
        if (isFloating()) {
            return other.isFloating() ? bits >= other.bits : bits > other.bits;
        }
        return !other.isFloating() && holds(other.least) && holds(other.greatest);
    }

    private boolean holds(BigInteger integer) {
        return least.compareTo(integer) <= 0 && integer.compareTo(greatest) <= 0;
    }

    /** The cast of any number to this type. */
    public Number convert(Number number) {
        if (this == BOOL) {
            return truth(number.doubleValue() != 0);
        } else if (this == DOUBLE) {
            return number.doubleValue();
        } else if (this == FLOAT) {
            return (double) number.floatValue();
        } else if (number instanceof Double real) {
            return convert(real.isNaN() ? least : truncate(real));
        }
        return exactly(whole(number).max(least).min(greatest));
    }

    private static BigInteger truncate(double real) {
        return Math.abs(real) < 1e18
                ? BigInteger.valueOf((long) real)
                : new BigDecimal(Math.max(-1e20, Math.min(1e20, real))).toBigInteger();
    }

    /** The number that has the same low bits as this integer. */
    public Number wrap(BigInteger integer) {
        return exactly(
                holds(integer)
                        ? integer
                        : integer.subtract(least).and(greatest.subtract(least)).add(least));
    }

    Number exactly(BigInteger integer) {
        ModelRefusal.unless(holds(integer), "overflow");
        return integer.bitLength() < Long.SIZE ? (Number) integer.longValue() : integer;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

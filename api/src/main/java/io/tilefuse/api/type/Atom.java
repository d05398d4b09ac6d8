package io.tilefuse.api.type;

import java.util.List;
import java.util.Locale;

/**
 * The real number types, under rasql's names: {@code char} is an unsigned byte and {@code long} has 32 bits.
 *
 * <p>Outside arrays, a value of any atom travels as a Java {@code long} called its <em>bits</em>: an integer as itself
 * ({@code uint64} wrapped), a bool as 0 or 1, and both floating types as the bits of a {@code double}.
 */
public enum Atom implements CellType {
    BOOL(1, 0, 1),
    CHAR(1, 0, 0xff),
    OCTET(1, Byte.MIN_VALUE, Byte.MAX_VALUE),
    USHORT(2, 0, 0xffff),
    SHORT(2, Short.MIN_VALUE, Short.MAX_VALUE),
    ULONG(4, 0, 0xffff_ffffL),
    LONG(4, Integer.MIN_VALUE, Integer.MAX_VALUE),
    UINT64(8, 0, -1),
    INT64(8, Long.MIN_VALUE, Long.MAX_VALUE),
    FLOAT(4, Double.doubleToLongBits(Double.NEGATIVE_INFINITY), Double.doubleToLongBits(Double.POSITIVE_INFINITY)),
    DOUBLE(8, Double.doubleToLongBits(Double.NEGATIVE_INFINITY), Double.doubleToLongBits(Double.POSITIVE_INFINITY));

    private final int bytes;
    private final long least;
    private final long greatest;

    Atom(int bytes, long least, long greatest) {
        this.bytes = bytes;
        this.least = least;
        this.greatest = greatest;
    }

    public static Atom integer(int bytes, boolean signed) {
        return switch (bytes) {
            case 1 -> signed ? OCTET : CHAR;
            case 2 -> signed ? SHORT : USHORT;
            case 4 -> signed ? LONG : ULONG;
            default -> signed ? INT64 : UINT64;
        };
    }

    @Override
    public int bytes() {
        return bytes;
    }

    @Override
    public List<Atom> channels() {
        return List.of(this);
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    public boolean isSigned() {
        return least != 0;
    }

    /** Whether a {@code float} is too narrow for this type's values. */
    public boolean isWide() {
        return bytes >= 4 && this != FLOAT;
    }

    /** The bits of the least value, which is minus infinity for a floating type. */
    public long least() {
        return least;
    }

    /** The bits of the greatest value, which is infinity for a floating type. */
    public long greatest() {
        return greatest;
    }

    /** Whether every value of the other type is exactly a value of this one. */
    public boolean holds(Atom other) {
        if (this == other || other == BOOL) {
            return true;
        }
        if (isFloating()) {
            return bytes > other.bytes;
        }
        return !other.isFloating() && bytes > other.bytes && (isSigned() || !other.isSigned());
    }

    public double toDouble(long bits) {
        if (isFloating()) {
            return Double.longBitsToDouble(bits);
        }
        return this == UINT64 && bits < 0 ? ((bits >>> 1) | (bits & 1)) * 2.0 : (double) bits;
    }

    /** The bits of the value that rasql's cast makes of a double: truncated, saturated, and the least for NaN. */
    public long fromDouble(double value) {
        if (isFloating()) {
            return Double.doubleToRawLongBits(this == FLOAT ? (float) value : value);
        }
        if (this == BOOL) {
            return value != 0 ? 1 : 0;
        }
        if (value >= toDouble(greatest)) {
            return greatest;
        }
        if (value >= 0x1p63) {
            return (long) (value - 0x1p63) + Long.MIN_VALUE;
        }
        return value > toDouble(least) ? (long) value : least;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** What one number of each of the types takes. */
    public static int bytesOf(List<Atom> types) {
        int bytes = 0;
        for (Atom type : types) {
            bytes += type.bytes();
        }
        return bytes;
    }
}

package io.tilefuse.formats.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.tilefuse.api.type.Atom;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * C's {@code %.Ng} for N up to 16, digit for digit, and its layout for the fewest digits that lose nothing.
 *
 * <p>The digits are the number times a power of ten, rounded to the nearest integer with ties to even. The power is
 * known to 128 bits, rounded down, which gives that integer and the first 64 bits of its fraction, too low by less
 * than 2 in the last. This settles the rounding unless the fraction is that close to a half. Then the product is
 * either exact, because the power fits in 64 bits, or {@link BigDecimal} decides.
 */
final class RealText {
    private static final byte[] NAN = TextBuffer.encode("nan");
    private static final byte[] INFINITY = TextBuffer.encode("inf");

    /** Without the point, readers take it for an integer and drop the sign. */
    private static final byte[] NEGATIVE_ZERO = TextBuffer.encode("-0.0");

    private static final double LOG10_OF_2 = Math.log10(2);
    private static final long HALF = Long.MIN_VALUE;
    private static final int MOST_EXACT_POWER = 27;
    private static final int MOST_POWER = 345;

    /** Filled as needed. Threads may race to fill a slot: they make equal, immutable values. */
    private static final @Nullable Power[] POWERS = new Power[2 * MOST_POWER + 1];

    /** A power of ten as (high·2^64 + low)·2^exponent, with the top bit of high set. */
    private record Power(long high, long low, int exponent) {}

    private RealText() {}

    /** NaN is always {@code nan}, because its sign depends on the processor and on the kernel. */
    static void write(double value, int precision, TextBuffer out) {
        if (Double.isNaN(value)) {
            out.append(NAN);
            return;
        }
        if (Double.doubleToRawLongBits(value) < 0) {
            out.append('-');
        }
        double size = Math.abs(value);
        if (size == Double.POSITIVE_INFINITY) {
            out.append(INFINITY);
        } else if (size == Math.rint(size) && (long) size < TextBuffer.powerOfTen(precision)) {
            out.appendUnsigned((long) size);
        } else {
            writeRounded(size, precision, out);
        }
    }

    /** The fewest digits that read back as this {@code float} or {@code double}. */
    static void writeExactly(double value, Atom type, TextBuffer out) {
        if (Double.compare(value, -0.0) == 0) {
            out.append(NEGATIVE_ZERO);
        } else if (!Double.isFinite(value) || (value == Math.rint(value) && Math.abs(value) < 1e7)) {
            write(value, 7, out);
        } else {
            // Before Java 19, the JDK's own spelling is not always the shortest.
            BigDecimal shortest = new BigDecimal(
                    type == Atom.FLOAT
                            ? NumberOutput.toString((float) value, true)
                            : NumberOutput.toString(value, true));
            int precision = type == Atom.FLOAT ? 9 : 17;
            int exponent = shortest.precision() - shortest.scale() - 1;
            if (value < 0) {
                out.append('-');
            }
            lay(
                    Math.abs(
                            shortest.scaleByPowerOfTen(precision - 1 - exponent).longValueExact()),
                    exponent,
                    precision,
                    out);
        }
    }

    private static void writeRounded(double size, int precision, TextBuffer out) {
        long bits = Double.doubleToRawLongBits(size);
        long fraction = bits & ((1L << 52) - 1);
        int biased = (int) (bits >>> 52);
        long mantissa = biased == 0 ? fraction : fraction | (1L << 52);
        int zeros = Long.numberOfLeadingZeros(mantissa);
        int binary = Math.max(biased, 1) - 1075 - zeros;

        // The estimate of the decimal exponent may be one too low, or rounding may carry into a new digit. It is
        // only too low for numbers that start with 1, so both never happen at once.
        int exponent = (int) Math.floor((binary + 63) * LOG10_OF_2);
        long digits = scale(size, mantissa << zeros, binary, precision - 1 - exponent);
        if (digits >= TextBuffer.powerOfTen(precision)) {
            exponent++;
            digits = scale(size, mantissa << zeros, binary, precision - 1 - exponent);
        }

        lay(digits, exponent, precision, out);
    }

    /** Writes so many digits, of which the first stands for a multiple of 10^exponent. */
    private static void lay(long digits, int exponent, int precision, TextBuffer out) {
        if (exponent >= -4 && exponent < precision) {
            out.appendDigits(digits, precision - Math.min(exponent, 0));
            out.markFraction(precision - 1 - exponent);
        } else {
            out.appendDigits(digits, precision);
            out.markFraction(precision - 1);
            out.append('e');
            out.append(exponent < 0 ? '-' : '+');
            out.appendDigits(Math.abs(exponent), Math.abs(exponent) < 100 ? 2 : 3);
        }
    }

    /** Rounds size·10^decimal, where size is the unsigned mantissa, whose top bit is set, times 2^binary. */
    private static long scale(double size, long mantissa, int binary, int decimal) {
        Power power = power(decimal);
        long carried = multiplyHigh(mantissa, power.low());
        long low = mantissa * power.high() + carried;
        long high = multiplyHigh(mantissa, power.high()) + (Long.compareUnsigned(low, carried) < 0 ? 1 : 0);
        int shift = -(128 + binary + power.exponent());
        long whole = high >>> shift;
        long fraction = (high << -shift) | (low >>> shift);

        if (fraction < HALF - 2 && fraction != HALF) {
            return whole + (fraction >>> 63);
        }
        if (fraction == HALF && decimal >= 0 && decimal <= MOST_EXACT_POWER) {
            return whole + ((low << -shift) != 0 ? 1 : whole & 1);
        }
        return new BigDecimal(size)
                .scaleByPowerOfTen(decimal)
                .setScale(0, RoundingMode.HALF_EVEN)
                .longValueExact();
    }

    private static long multiplyHigh(long unsigned, long other) {
        return Math.multiplyHigh(unsigned, other) + ((unsigned >> 63) & other) + ((other >> 63) & unsigned);
    }

    private static Power power(int decimal) {
        Power power = POWERS[decimal + MOST_POWER];
        if (power == null) {
            BigInteger ten = BigInteger.TEN.pow(Math.abs(decimal));
            int exponent = decimal >= 0 ? ten.bitLength() - 128 : -ten.bitLength() - 127;
            BigInteger top = decimal >= 0
                    ? ten.shiftRight(exponent)
                    : BigInteger.ONE.shiftLeft(-exponent).divide(ten);
            power = new Power(top.shiftRight(64).longValue(), top.longValue(), exponent);
            POWERS[decimal + MOST_POWER] = power;
        }
        return power;
    }
}

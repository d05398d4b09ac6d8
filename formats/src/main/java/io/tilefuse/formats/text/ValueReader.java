package io.tilefuse.formats.text;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;

/** Reads the scanner's current word as a value. Short decimals, which most are, need no string and no big number. */
final class ValueReader {
    private static final int MOST_FAST_DIGITS = 18;
    private static final int MOST_EXPONENT = 9999;

    private final WordScanner words;
    private final char point;

    // The word last found to be a decimal is ±mantissa·10^exponent, if it has no more than the fast digits.
    private boolean negative;
    private long mantissa;
    private int digits;
    private int exponent;

    ValueReader(WordScanner words, char point) {
        this.words = words;
        this.point = point;
    }

    /** Whether the word is a number of any kind, or else a name for a value of this type. */
    boolean isValue(Atom type) {
        return scanDecimal() || named(type).isPresent();
    }

    /** The {@linkplain Atom bits} of the word. An integer too large for a type of up to 32 bits wraps. */
    long read(Atom type) {
        if (!scanDecimal()) {
            double value =
                    named(type).orElseThrow(() -> refuse("is not a number").advise(adviceFor(type)));
            if (!type.isFloating() && !Double.isFinite(value)) {
                throw refuse("is not a value of type " + type).advise("Use the basetype float or double.");
            }
            return type.fromDouble(value);
        }
        if (type == Atom.BOOL) {
            return digits > 0 ? 1 : 0;
        }
        if (!type.isFloating()) {
            return integer(type);
        }
        double value = real(type);
        if (Double.isInfinite(value)) {
            throw refuse("is too large for type " + type);
        }
        return Double.doubleToRawLongBits(value);
    }

    private boolean scanDecimal() {
        byte[] word = words.bytes();
        int end = words.length();
        negative = word[0] == '-';
        int start = negative || word[0] == '+' ? 1 : 0;
        int pointAt = -1;
        int at = start;
        mantissa = 0;
        digits = 0;
        for (; at < end && (isDigit(word[at]) || (word[at] == point && pointAt < 0)); at++) {
            if (word[at] == point) {
                pointAt = at;
            } else if (digits > 0 || word[at] != '0') {
                mantissa = 10 * mantissa + (word[at] - '0');
                digits++;
            }
        }
        exponent = pointAt < 0 ? 0 : pointAt + 1 - at;
        boolean hasDigit = at - start > (pointAt < 0 ? 0 : 1);
        return hasDigit && end < WordScanner.MOST_WORD_BYTES && (at == end || scanExponent(word, at, end));
    }

    private boolean scanExponent(byte[] word, int mark, int end) {
        boolean down = mark + 1 < end && word[mark + 1] == '-';
        int start = down || (mark + 1 < end && word[mark + 1] == '+') ? mark + 2 : mark + 1;
        int written = 0;
        for (int at = start; at < end; at++) {
            written = 10 * written + (word[at] - '0');
            if (!isDigit(word[at]) || written > MOST_EXPONENT) {
                return false;
            }
        }
        exponent += down ? -written : written;
        return start < end && (word[mark] == 'e' || word[mark] == 'E');
    }

    /** When the mantissa and the power of ten are both exact in the type, one operation rounds correctly. */
    private double real(Atom type) {
        boolean single = type == Atom.FLOAT;
        if (digits > (single ? 7 : 15) || Math.abs(exponent) > (single ? 10 : 18)) {
            return single ? Float.parseFloat(decimal()) : Double.parseDouble(decimal());
        }
        double power = (double) TextBuffer.powerOfTen(Math.abs(exponent));
        double size = exponent < 0 ? (double) mantissa / power : (double) mantissa * power;
        return negative ? -size : size;
    }

    private long integer(Atom type) {
        if (digits <= MOST_FAST_DIGITS && exponent == 0 && !(negative && type == Atom.UINT64)) {
            return negative ? -mantissa : mantissa;
        }
        BigDecimal value = new BigDecimal(decimal()).stripTrailingZeros();
        if (value.scale() > 0) {
            throw refuse("is not a whole number, as type " + type + " needs")
                    .advise("Use the basetype float or double, and cast the array.");
        }
        BigInteger whole = value.toBigInteger();
        if (type == Atom.UINT64 ? whole.signum() < 0 || whole.bitLength() > 64 : whole.bitLength() > 63) {
            throw refuse("is beyond the range of type " + type);
        }
        return whole.longValue();
    }

    private Optional<Double> named(Atom type) {
        return Optional.ofNullable(
                switch (words.word().toLowerCase(Locale.ROOT)) {
                    case "nan", "-nan", "+nan", "null" -> Double.valueOf(Double.NaN);
                    case "inf", "+inf", "infinity", "+infinity" -> Double.valueOf(Double.POSITIVE_INFINITY);
                    case "-inf", "-infinity" -> Double.valueOf(Double.NEGATIVE_INFINITY);
                    case "t", "true" -> type == Atom.BOOL ? Double.valueOf(1) : null;
                    case "f", "false" -> type == Atom.BOOL ? Double.valueOf(0) : null;
                    default -> null;
                });
    }

    private String adviceFor(Atom type) {
        if (type == Atom.BOOL) {
            return "Write t, f, true, false or a number.";
        }
        return "Write numbers as in -1234" + point
                + "5, with no units and no grouping of thousands, and a missing one as nan."
                + " Leave out columns of labels.";
    }

    private String decimal() {
        return words.word().replace(point, '.');
    }

    private RasqlException refuse(String cause) {
        return ErrorCode.CONVERSION_FAILED.error("'%.60s' on line %d %s", words.word(), words.line(), cause);
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}

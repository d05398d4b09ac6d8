package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * A number, a bool or a string that is sent beside a statement. It may stand wherever an expression may. As with a
 * literal, kernels take its value as an argument, so a new value of the same type needs no new kernel.
 */
@Internal
public final class Scalar implements Argument {
    private static final String STRING = "string";
    private static final Pattern REAL = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d{1,20}");

    private final Optional<Atom> type;
    private final long bits;
    private final String text;

    private Scalar(Optional<Atom> type, long bits, String text) {
        this.type = type;
        this.bits = bits;
        this.text = text;
    }

    /** Reads a type, a colon and a value, as in {@code ushort:500}, {@code bool:true} or {@code string:any text}. */
    public static Scalar parse(String typed) {
        String[] halves = typed.split(":", 2);
        if (halves.length == 2 && halves[0].equals(STRING)) {
            return new Scalar(Optional.empty(), 0, halves[1]);
        }
        return CellType.parse(halves[0])
                .filter(type -> type instanceof Atom && halves.length == 2)
                .map(type -> of((Atom) type, halves[1]))
                .orElseThrow(() -> ErrorCode.BAD_UPLOAD
                        .error("'%.100s' does not start with the type of a value", typed)
                        .advise("Write a type and a colon first, as in double:2.5, long:7 or string:any text."));
    }

    private static Scalar of(Atom type, String text) {
        OptionalLong bits =
                type == Atom.BOOL ? truth(text) : type.isFloating() ? real(type, text) : integer(type, text);
        return new Scalar(
                Optional.of(type),
                bits.orElseThrow(
                        () -> ErrorCode.BAD_UPLOAD.error("'%.100s' is not a value of the type %s", text, type)),
                text);
    }

    private static OptionalLong truth(String text) {
        return switch (text) {
            case "true" -> OptionalLong.of(1);
            case "false" -> OptionalLong.of(0);
            default -> OptionalLong.empty();
        };
    }

    private static OptionalLong real(Atom type, String text) {
        if (REAL.matcher(text).matches()) {
            double value = type == Atom.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
            return Double.isFinite(value) ? OptionalLong.of(type.fromDouble(value)) : OptionalLong.empty();
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> OptionalLong.of(type.fromDouble(Double.NaN));
            case "inf", "infinity" -> OptionalLong.of(type.greatest());
            case "-inf", "-infinity" -> OptionalLong.of(type.least());
            default -> OptionalLong.empty();
        };
    }

    private static OptionalLong integer(Atom type, String text) {
        if (!INTEGER.matcher(text).matches()) {
            return OptionalLong.empty();
        }
        BigInteger value = new BigInteger(text);
        boolean fits = type.isSigned()
                ? value.bitLength() < type.bytes() * Byte.SIZE
                : value.signum() >= 0 && value.bitLength() <= type.bytes() * Byte.SIZE;
        return fits ? OptionalLong.of(value.longValue()) : OptionalLong.empty();
    }

    /** For the engine: the type, or nothing for a string. */
    public Optional<Atom> atom() {
        return type;
    }

    /** For the engine: the value of a number or a bool. */
    public long bits() {
        return bits;
    }

    /** The string, or the value in digits. */
    public String text() {
        return text;
    }

    /** The form that {@link #parse} reads. */
    @Override
    public String toString() {
        return type.map(Atom::toString).orElse(STRING) + ":" + text;
    }
}

package io.tilefuse.formats.tiff;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.Coding;
import java.math.BigInteger;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** The number that stands for missing cells, as GDAL spells it. */
public final class NodataText {
    private NodataText() {}

    /** Which cells of this type the text marks as missing. */
    public static Coding coding(String spelling, Atom type) {
        String text = spelling.strip().toLowerCase(Locale.ROOT);
        if (isNone(text)) {
            return Coding.NONE;
        }
        if (type.bytes() == 8 && !type.isFloating() && text.matches("-?\\d{1,20}")) {
            // A double does not hold these exactly.
            BigInteger exact = new BigInteger(text);
            boolean fits = type.isSigned() ? exact.bitLength() < 64 : exact.signum() >= 0 && exact.bitLength() <= 64;
            return fits ? Coding.NONE.markingBits(exact.longValue()) : Coding.NONE;
        }
        return Coding.NONE.markingAround(type, number(text));
    }

    /** The {@linkplain Atom bits} of the number, unless there is none or no cell of this type can be it. */
    static OptionalLong parse(String spelling, Atom type) {
        if (type.isFloating() && !isNone(spelling) && Double.isNaN(number(spelling))) {
            return OptionalLong.of(type.fromDouble(Double.NaN));
        }
        return coding(spelling, type).marks().stream()
                .mapToLong(Long::longValue)
                .findFirst();
    }

    static boolean isNone(String spelling) {
        return spelling.isBlank() || spelling.strip().equalsIgnoreCase("none");
    }

    static String spell(Atom type, long bits) {
        if (!type.isFloating()) {
            return type.isSigned() ? Long.toString(bits) : Long.toUnsignedString(bits);
        }
        return spell(type.toDouble(bits));
    }

    static String spell(double number) {
        return Double.toString(number)
                .toLowerCase(Locale.ROOT)
                .replace("infinity", "inf")
                .replaceFirst("\\.0$", "");
    }

    public static double number(String spelling) {
        return tryNumber(spelling)
                .orElseThrow(() -> ErrorCode.CONVERSION_FAILED.error(
                        "the file is damaged: it has '%.50s' in place of a number, such as a nodata value or a scale",
                        spelling));
    }

    /** A number in a text field. Old writers left the locale's decimal comma in, and Windows' words for NaN. */
    public static OptionalDouble tryNumber(String spelling) {
        String text = spelling.strip().toLowerCase(Locale.ROOT).replace(',', '.');
        if (text.matches("[-+]?(nan|1\\.#qnan|1\\.#ind)")) {
            return OptionalDouble.of(Double.NaN);
        }
        try {
            return OptionalDouble.of(Double.parseDouble(text.replaceFirst("(1\\.#)?inf(inity)?$", "Infinity")));
        } catch (NumberFormatException e) {
            return OptionalDouble.empty();
        }
    }
}

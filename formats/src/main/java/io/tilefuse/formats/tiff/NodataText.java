package io.tilefuse.formats.tiff;

import io.tilefuse.formats.cells.Coding;
import io.tilefuse.model.type.Atom;
import java.math.BigInteger;
import java.util.Locale;
import java.util.OptionalLong;

/** The number that stands for missing cells, as GDAL spells it. */
final class NodataText {
    private NodataText() {}

    /** The {@linkplain Atom bits} of the number, unless there is none or no cell of this type can be it. */
    static OptionalLong parse(String spelling, Atom type) {
        String text = spelling.strip().toLowerCase(Locale.ROOT);
        if (text.isEmpty() || text.equals("none")) {
            return OptionalLong.empty();
        }
        if (type.bytes() == 8 && !type.isFloating() && text.matches("-?\\d{1,20}")) {
            // A double does not hold these exactly.
            BigInteger exact = new BigInteger(text);
            boolean fits = type.isSigned() ? exact.bitLength() < 64 : exact.signum() >= 0 && exact.bitLength() <= 64;
            return fits ? OptionalLong.of(exact.longValue()) : OptionalLong.empty();
        }
        double number = number(text);
        // The extreme floats are often written with too few digits, as in -3.40282e+38.
        if (type == Atom.FLOAT && Math.abs(Math.abs(number) / Float.MAX_VALUE - 1) < 2e-6) {
            number = Math.copySign(Float.MAX_VALUE, number);
        }
        return type.isFloating() && Double.isNaN(number)
                ? OptionalLong.of(type.fromDouble(number))
                : Coding.NONE.marking(type, number).marks().stream()
                        .mapToLong(Long::longValue)
                        .findFirst();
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

    /** A number in a text field. Old writers left the locale's decimal comma in, and Windows' words for NaN. */
    static double number(String spelling) {
        String text = spelling.strip().toLowerCase(Locale.ROOT).replace(',', '.');
        if (text.matches("[-+]?(nan|1\\.#qnan|1\\.#ind)")) {
            return Double.NaN;
        }
        try {
            return Double.parseDouble(text.replaceFirst("(1\\.#)?inf(inity)?$", "Infinity"));
        } catch (NumberFormatException e) {
            throw Directory.damaged(
                    "it has '%.50s' in place of a nodata value, a scale or an offset".formatted(spelling));
        }
    }
}

package io.tilefuse.formats.text;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.model.tile.Channel;
import java.util.ArrayList;
import java.util.List;

/** Spells cells of one type. The type's nesting is worked out once, into the text that goes before each channel. */
final class CellText {
    private static final int FLOAT_DIGITS = 7;
    private static final int DOUBLE_DIGITS = 16;
    private static final int COMPLEX_DIGITS = 6;
    private static final byte[] NULL = TextBuffer.encode("null");

    /** JSON has no word for infinity, but this is a number in its grammar, and readers round it to that. */
    private static final byte[] BEYOND_DOUBLES = TextBuffer.encode("1e999");

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Part(byte[] before, int digits) {}

    private final Part[] parts;
    private final byte[] after;
    private final byte[] yes;
    private final byte[] no;
    private final byte[] missing;
    private final boolean onlyFinite;
    private final boolean exact;

    CellText(CellType type, TextStyle.Cells style) {
        List<Part> found = new ArrayList<>();
        boolean quoted = style.json() && type instanceof ComplexType;
        String quote = quoted ? "\"" : "";
        this.after = TextBuffer.encode(lay(type, style, quote, true, found) + quote);
        this.parts = found.toArray(Part[]::new);
        this.yes = TextBuffer.encode(style.yes());
        this.no = TextBuffer.encode(style.no());
        this.missing = TextBuffer.encode(style.missing());
        this.exact = style.exact();
        this.onlyFinite = style.json() && type instanceof Atom;
    }

    /** Adds the type's parts, the first after the pending text, and returns the text that is pending then. */
    private static String lay(
            CellType type, TextStyle.Cells style, String pending, boolean outermost, List<Part> parts) {
        if (type instanceof Atom) {
            parts.add(new Part(TextBuffer.encode(pending), type == Atom.FLOAT ? FLOAT_DIGITS : DOUBLE_DIGITS));
            return "";
        }
        if (type instanceof ComplexType) {
            parts.add(new Part(TextBuffer.encode(pending + "("), COMPLEX_DIGITS));
            parts.add(new Part(TextBuffer.encode(","), COMPLEX_DIGITS));
            return ")";
        }
        // Quotes cannot nest, so within them an inner struct is just its fields.
        boolean enclosed = outermost || !style.structStart().equals(style.structEnd());
        String text = pending + (enclosed ? style.structStart() : "");
        String separator = "";
        for (CellType band : type.bands()) {
            text = lay(band, style, text + separator, false, parts);
            separator = style.betweenBands();
        }
        return text + (enclosed ? style.structEnd() : "");
    }

    /** A cell that lacks only some of its bands says {@code null} for them, since nothing could not be seen there. */
    void write(Channel[] channels, int cell, TextBuffer out) {
        if (isMissing(channels, cell)) {
            out.append(missing);
            return;
        }
        for (int n = 0; n < parts.length; n++) {
            out.append(parts[n].before());
            if (isMissing(channels[n], cell)) {
                out.append(NULL);
                continue;
            }
            long bits = channels[n].get(cell);
            switch (channels[n].type()) {
                case BOOL -> out.append(bits != 0 ? yes : no);
                case FLOAT, DOUBLE ->
                    writeReal(Double.longBitsToDouble(bits), channels[n].type(), parts[n].digits(), out);
                case UINT64 -> out.appendUnsigned(bits);
                default -> out.appendSigned(bits);
            }
        }
        out.append(after);
    }

    private static boolean isMissing(Channel[] channels, int cell) {
        for (Channel channel : channels) {
            if (!isMissing(channel, cell)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isMissing(Channel channel, int cell) {
        byte[] present = channel.present();
        return present != null && present[cell] == 0;
    }

    private void writeReal(double value, Atom type, int digits, TextBuffer out) {
        if (onlyFinite && exact && Double.isInfinite(value)) {
            if (value < 0) {
                out.append('-');
            }
            out.append(BEYOND_DOUBLES);
        } else if (onlyFinite && !Double.isFinite(value)) {
            out.append(NULL);
        } else if (exact) {
            RealText.writeExactly(value, type, out);
        } else {
            RealText.write(value, digits, out);
        }
    }
}

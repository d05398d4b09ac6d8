package io.tilefuse.formats.geo;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.compression.Unpacking;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Attribute;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The {@code .dbf} of a Shapefile: a row of properties for each shape, as text in columns of fixed widths. */
final class DbaseTable {
    private static final int DESCRIPTOR_BYTES = 32;
    private static final byte END_OF_DESCRIPTORS = 0x0d;
    private static final byte DELETED = '*';
    private static final Pattern WHOLE = Pattern.compile("[-+]?\\d{1,18}");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+[.,]\\d*|[.,]\\d+|\\d+(?=[eE]))([eE][-+]?\\d+)?");

    private record DbaseColumn(String name, char type, int start, int width) {}

    private final ByteBuffer file;
    private final Charset charset;
    private final List<DbaseColumn> columns = new ArrayList<>();

    /** @param codePage what the {@code .cpg} says, which counts before the header's language */
    DbaseTable(ByteBuffer file, Optional<String> codePage) {
        this.file = file.order(ByteOrder.LITTLE_ENDIAN);
        charset = codePage.filter(name -> !name.isEmpty() && !name.matches("(?i)system|oem|ansi"))
                .map(DbaseTable::named)
                .orElseGet(() -> ofLanguage(Byte.toUnsignedInt(file.get(29))));
        int start = 1;
        for (int at = DESCRIPTOR_BYTES;
                at + DESCRIPTOR_BYTES <= file.getChar(8) && file.get(at) != END_OF_DESCRIPTORS;
                at += DESCRIPTOR_BYTES) {
            int width = Byte.toUnsignedInt(file.get(at + 16));
            columns.add(new DbaseColumn(text(at, 11), (char) file.get(at + 11), start, width));
            start += width;
        }
        if (start > file.getChar(10)) {
            throw Unpacking.damaged("its columns are wider than its rows");
        }
    }

    /** A row that was deleted is empty, and its shape is gone too. */
    List<Optional<Map<String, Attribute>>> rows() {
        List<Optional<Map<String, Attribute>>> rows = new ArrayList<>();
        for (int at = file.getChar(8); rows.size() < Integer.toUnsignedLong(file.getInt(4)); at += file.getChar(10)) {
            StopSignal.check();
            LayerLimits.requireValues((rows.size() + 1L) * (columns.size() + 1));
            Map<String, Attribute> row = new LinkedHashMap<>();
            for (DbaseColumn column : columns) {
                value(column.type, text(at + column.start, column.width))
                        .ifPresent(value -> row.putIfAbsent(column.name, value));
            }
            rows.add(file.get(at) == DELETED ? Optional.empty() : Optional.of(row));
        }
        return rows;
    }

    /** Blanks stand for no value, as do stars in a number, zeros in a date and a question mark in a truth value. */
    private static Optional<Attribute> value(char type, String text) {
        boolean numeric = type == 'N' || type == 'F';
        if (text.isEmpty() || (numeric && text.startsWith("*"))) {
            return Optional.empty();
        }
        if (numeric && WHOLE.matcher(text).matches()) {
            return PropertyValues.of(Long.valueOf(text));
        }
        if (numeric && DECIMAL.matcher(text).matches()) {
            return PropertyValues.of(Double.valueOf(text.replace(',', '.')));
        }
        return switch (type) {
            case 'C', 'N', 'F' -> PropertyValues.of(text);
            case 'D' ->
                text.equals("00000000")
                        ? Optional.empty()
                        : PropertyValues.of(text.replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)$", "$1-$2-$3"));
            case 'L' -> text.equals("?") ? Optional.empty() : PropertyValues.of(String.valueOf("TtYy".contains(text)));
            default -> Optional.empty();
        };
    }

    private String text(int at, int width) {
        String padded = charset.decode(file.slice(at, width)).toString();
        int end = padded.indexOf(0);
        return (end < 0 ? padded : padded.substring(0, end)).strip();
    }

    /** ESRI writes {@code 1252}, {@code ANSI 1252} and {@code 88591} for what Java calls {@code cp1252} and {@code 8859_1}. */
    private static Charset named(String codePage) {
        String name = codePage.toUpperCase(Locale.ROOT)
                .replaceFirst("^(ANSI|OEM) *", "")
                .replaceFirst("^(ISO)?[-_ ]?8859[-_ ]?", "ISO-8859-")
                .replaceFirst("^(65001|UTF ?8)$", "UTF-8")
                .replaceFirst("^(CP)?(874|932|936|949|950)$", "MS$2")
                .replaceFirst("^\\d+$", "CP$0");
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw ErrorCode.BAD_GEOMETRY
                    .error("the .cpg names the encoding '%.40s', which is not known", codePage)
                    .advise("Write UTF-8 or a code page such as 1252 into it.");
        }
    }

    /** dBASE numbers its language drivers. Most of today's programs write 0 and a {@code .cpg}. */
    private static Charset ofLanguage(int driver) {
        return switch (driver) {
            case 0x03, 0x57, 0x58, 0x59 -> named("1252");
            case 0x01, 0x09, 0x0b, 0x0d, 0x0f, 0x11, 0x15, 0x18, 0x19, 0x1b -> named("437");
            case 0x02, 0x0a, 0x0e, 0x10, 0x12, 0x14, 0x16, 0x1a, 0x1d, 0x25, 0x37 -> named("850");
            case 0x1f, 0x22, 0x23, 0x40, 0x64, 0x87 -> named("852");
            case 0x08, 0x17, 0x66 -> named("865");
            case 0x26, 0x65 -> named("866");
            case 0x13, 0x7b -> named("932");
            case 0x4d, 0x7a -> named("936");
            case 0x4e, 0x79 -> named("949");
            case 0x4f, 0x78 -> named("950");
            case 0x50, 0x7c -> named("874");
            case 0xc8 -> named("1250");
            case 0xc9 -> named("1251");
            case 0xca -> named("1254");
            case 0xcb -> named("1253");
            case 0xcc -> named("1257");
            default -> StandardCharsets.UTF_8;
        };
    }
}

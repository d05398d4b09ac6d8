package io.tilefuse.formats.npy;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.raw.RawArray;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How NumPy lays out one cell.
 *
 * @param parts one for each channel
 * @param itemBytes of the whole cell, with any padding
 * @param timeUnit as CF spells it, if the numbers count time; otherwise empty
 */
public record Dtype(CellType cellType, List<Part> parts, int itemBytes, String timeUnit) {
    /** The number that stands for a missing time. */
    public static final long NOT_A_TIME = Long.MIN_VALUE;

    private static final int MOST_FIELDS = 4096;
    private static final Pattern SIMPLE = Pattern.compile("([<>|=]?)([a-zA-Z])(\\d{1,5})(?:\\[(\\w+)])?");
    private static final Pattern PADDING = Pattern.compile("[<>|=]?V(\\d{1,5})");
    private static final Map<String, String> TIME_UNITS = Map.of(
            "D",
            "days",
            "h",
            "hours",
            "m",
            "minutes",
            "s",
            "seconds",
            "ms",
            "milliseconds",
            "us",
            "microseconds",
            "ns",
            "nanoseconds");

    /** One number of a cell. Only a half-precision float is narrower than its channel. */
    public record Part(int offset, int bytes, boolean bigEndian) {}

    /** Reads a text such as {@code <f4}, or a list of fields, each a list of a name, a type and perhaps a shape. */
    public static Dtype of(Object description) {
        if (!(description instanceof List<?> items)) {
            return simple(description.toString());
        }
        List<StructType.Field> fields = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        int bytes = addFields(items, "", 0, fields, parts);
        if (fields.isEmpty()) {
            throw unsupported(description);
        }
        if (fields.stream().map(StructType.Field::name).distinct().count() < fields.size()) {
            throw ErrorCode.CONVERSION_FAILED.error("the type %.200s gives two fields one name", description);
        }
        return new Dtype(new StructType(fields), List.copyOf(parts), bytes, "");
    }

    /** The little-endian spelling of a band. NumPy has no complex integers, so those must be {@linkplain #nearest cast}. */
    public static String spell(CellType band) {
        Atom part = band.channels().get(0);
        String number = part.isFloating() ? "f" : part.isSigned() ? "i" : "u";
        return (band.bytes() == 1 ? "|" : "<")
                + (band instanceof ComplexType ? "c" : part == Atom.BOOL ? "b" : number)
                + band.bytes();
    }

    /** The type itself if NumPy has it, and otherwise one that holds its values. */
    public static CellType nearest(CellType type) {
        if (type instanceof StructType struct) {
            return struct.withBands(struct.bands().stream().map(Dtype::nearest).toList());
        }
        return type instanceof ComplexType complex && !complex.part().isFloating() ? ComplexType.CFLOAT64 : type;
    }

    private static Dtype simple(String text) {
        Matcher parts = SIMPLE.matcher(text);
        if (!parts.matches()) {
            throw unsupported(text);
        }
        int bytes = Integer.parseInt(parts.group(3));
        String kind = parts.group(2);
        String unit = TIME_UNITS.getOrDefault(Objects.toString(parts.group(4)), "");
        CellType type = switch (kind + bytes) {
            case "b1" -> Atom.BOOL;
            case "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8" -> Atom.integer(bytes, kind.equals("i"));
            case "f2", "f4" -> Atom.FLOAT;
            case "f8" -> Atom.DOUBLE;
            case "c8" -> ComplexType.CFLOAT32;
            case "c16" -> ComplexType.CFLOAT64;
            case "M8", "m8" -> Atom.INT64;
            default -> throw unsupported(text);
        };
        if (kind.equalsIgnoreCase("m") == unit.isEmpty()) {
            throw unsupported(text);
        }
        int width = bytes / type.channels().size();
        boolean bigEndian = width > 1 && parts.group(1).equals(">");
        return new Dtype(
                type,
                IntStream.range(0, type.channels().size())
                        .mapToObj(n -> new Part(n * width, width, bigEndian))
                        .toList(),
                bytes,
                kind.equals("M") ? unit + " since 1970-01-01" : unit);
    }

    /** Fields within fields, and fields that are arrays, are flattened. Gives the offset after the last. */
    private static int addFields(
            List<?> items, String prefix, int start, List<StructType.Field> fields, List<Part> parts) {
        int offset = start;
        for (Object item : items) {
            if (!(item instanceof List<?> field) || field.size() < 2 || field.size() > 3) {
                throw unsupported(item);
            }
            // A field with a title has both it and the name in place of the name.
            Object name = field.get(0) instanceof List<?> titled && titled.size() == 2 ? titled.get(1) : field.get(0);
            Matcher padding = PADDING.matcher(field.get(1).toString());
            if (name.equals("") && padding.matches()) {
                offset += Integer.parseInt(padding.group(1));
                continue;
            }
            for (int n = 0, count = field.size() == 2 ? 1 : count(field.get(2)); n < count; n++) {
                String full = prefix + name + (field.size() == 2 ? "" : "_" + n);
                int at = offset;
                if (field.get(1) instanceof List<?> inner && !inner.isEmpty()) {
                    offset = addFields(inner, full + "_", at, fields, parts);
                } else {
                    Dtype band = simple(field.get(1).toString());
                    fields.add(new StructType.Field(full, band.cellType));
                    band.parts.forEach(part -> parts.add(new Part(at + part.offset, part.bytes, part.bigEndian)));
                    offset += band.itemBytes;
                }
                if (fields.size() > MOST_FIELDS || offset > 256 * MOST_FIELDS) {
                    throw tooManyFields();
                }
            }
        }
        return offset;
    }

    private static int count(Object shape) {
        long count = 1;
        for (Object extent : shape instanceof List<?> list ? list : List.of(shape)) {
            if (!(extent instanceof Long length) || length < 1) {
                throw unsupported(shape);
            }
            count *= Math.min(length, MOST_FIELDS + 1);
            if (count > MOST_FIELDS) {
                throw tooManyFields();
            }
        }
        return (int) count;
    }

    private static RasqlException tooManyFields() {
        return ErrorCode.LIMIT_EXCEEDED.error("a cell may have %d fields and take 1 MB", MOST_FIELDS);
    }

    private static RasqlException unsupported(Object type) {
        return ErrorCode.NOT_SUPPORTED
                .error("cells of the type %.200s cannot be read", type)
                .advise("Convert them to bools, integers, or real or complex numbers of up to 64 bits a part.");
    }

    /** The array that these bytes hold, last axis fastest. They must be as many as its cells take. */
    public TiledArray over(Bytes items, Domain domain) {
        boolean plain = itemBytes == cellType.bytes()
                && parts.stream().noneMatch(Part::bigEndian)
                && parts.stream().mapToInt(Part::bytes).sum() == itemBytes;
        return new RawArray(plain ? items : new Repacked(items, this), cellType, domain);
    }
}

package io.tilefuse.formats.zarr;

import io.tilefuse.formats.npy.Dtype;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The types of an array's items, in the spellings of both versions. */
final class ItemType {
    private static final Pattern NUMBER = Pattern.compile("(int|uint|float|complex)(\\d{1,3})");
    private static final Pattern TEXT = Pattern.compile("([<>|])([SU])(\\d{1,5})");

    private ItemType() {}

    static boolean isText(JsonPlace type) {
        return (type.value() instanceof String name
                        && (name.equals("|O") || TEXT.matcher(name).matches()))
                || Stream.of("string", "fixed_length_utf32", "null_terminated_bytes")
                        .anyMatch(name -> name.equals(type.value())
                                || name.equals(type.get("name").value()));
    }

    /** The byte order is for a name of version 3, which does not tell it. */
    static Dtype numbers(JsonPlace type, boolean bigEndian) {
        return Dtype.of(description(type, bigEndian ? ">" : "<"));
    }

    static TextItems texts(JsonPlace type, boolean bigEndian) {
        Matcher fixed = TEXT.matcher(type.name());
        if (fixed.matches()) {
            boolean wide = fixed.group(2).equals("U");
            return TextItems.fixed(
                    Integer.parseInt(fixed.group(3)) * (wide ? 4 : 1),
                    wide,
                    fixed.group(1).equals(">"));
        }
        JsonPlace length = type.configuration().get("length_bytes");
        return length.exists()
                ? TextItems.fixed((int) length.integer(0, 1 << 20), type.name().endsWith("utf32"), bigEndian)
                : TextItems.COUNTED;
    }

    /** As NumPy describes the type. */
    private static Object description(JsonPlace type, String order) {
        if (type.value() instanceof List) {
            return fields(type.items(), order);
        }
        JsonPlace settings = type.configuration();
        Matcher number = NUMBER.matcher(type.name());
        if (number.matches() && Integer.parseInt(number.group(2)) % 8 == 0) {
            return order + number.group(1).charAt(0) + Integer.parseInt(number.group(2)) / 8;
        }
        return switch (type.name()) {
            case "bool" -> "|b1";
            case "numpy.datetime64", "numpy.timedelta64" ->
                order + (type.name().contains("date") ? "M8[" : "m8[")
                        + (settings.get("scale_factor").integer(1, Integer.MAX_VALUE) == 1
                                ? ""
                                : settings.get("scale_factor").spell())
                        + settings.get("unit").text() + "]";
            case "struct", "structured" -> fields(settings.get("fields").items(), order);
            default -> type.name();
        };
    }

    private static List<Object> fields(List<JsonPlace> fields, String order) {
        List<Object> described = new ArrayList<>();
        for (JsonPlace field : fields) {
            List<JsonPlace> parts =
                    field.value() instanceof Map ? List.of(field.get("name"), field.get("data_type")) : field.items();
            if (parts.size() < 2) {
                throw field.invalid("a name and a type");
            }
            List<Object> item = new ArrayList<>(List.of(parts.get(0).text(), description(parts.get(1), order)));
            parts.stream()
                    .skip(2)
                    .forEach(shape -> item.add(shape.items().stream()
                            .map(extent -> extent.integer(1, Integer.MAX_VALUE))
                            .toList()));
            described.add(item);
        }
        return described;
    }
}

package io.tilefuse.formats.zarr;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Attribute;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** JSON as attributes. What is neither numbers nor texts is kept as the text of its JSON. */
final class ZarrAttributes {
    static final String FILL_VALUE = "_FillValue";
    static final String DIMENSIONS = "_ARRAY_DIMENSIONS";

    private ZarrAttributes() {}

    /** Without those by which xarray and netCDF keep their own books. */
    static Map<String, Attribute> of(JsonPlace object) {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        for (String name : object.names()) {
            boolean hidden = List.of(DIMENSIONS, FILL_VALUE, GdalCrs.ATTRIBUTE).contains(name)
                    || name.toLowerCase(Locale.ROOT).startsWith("_nc");
            if (!hidden && object.get(name).exists()) {
                attributes.put(name, attribute(object.get(name)));
            }
        }
        return attributes;
    }

    private static Attribute attribute(JsonPlace node) {
        List<JsonPlace> items = node.value() instanceof List ? node.items() : List.of(node);
        if (items.stream().allMatch(item -> item.value() instanceof String) && !items.isEmpty()) {
            return new Attribute.Texts(items.stream().map(JsonPlace::text).toList());
        }
        List<Number> numbers = items.stream()
                .map(JsonPlace::value)
                .filter(Number.class::isInstance)
                .map(Number.class::cast)
                .toList();
        if (numbers.isEmpty() || numbers.size() < items.size()) {
            return Attribute.of(node.spell());
        }
        if (numbers.stream().allMatch(Long.class::isInstance)) {
            List<Long> whole = numbers.stream().map(Number::longValue).toList();
            return new Attribute.Values(
                    whole.stream().allMatch(number -> number.intValue() == number.longValue()) ? Atom.LONG : Atom.INT64,
                    whole);
        }
        return Attribute.of(numbers.stream().mapToDouble(Number::doubleValue).toArray());
    }
}

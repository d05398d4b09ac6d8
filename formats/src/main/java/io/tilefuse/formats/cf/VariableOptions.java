package io.tilefuse.formats.cf;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.request.Options;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.ListedNumbers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * rasdaman's options {@code dimensions} and {@code variables}. The latter is a list of names for the bands, or an object
 * with an entry for each band and for each dimension that is to have coordinates.
 */
record VariableOptions(Options options) {
    Optional<List<String>> dimensions(int count) {
        return counted("dimensions", options.texts("dimensions"), count, "axes");
    }

    /** Whether they ask for a dimension of this name. */
    boolean names(String dimension) {
        return options.texts("dimensions").contains(dimension)
                || (options.isObject("variables") && options.object("variables").has(dimension));
    }

    Optional<List<String>> bands(List<String> dimensions, int count) {
        List<String> names =
                options.isObject("variables") ? options.object("variables").keys() : options.texts("variables");
        return counted(
                "variables",
                names.stream().filter(name -> !dimensions.contains(name)).toList(),
                count,
                "bands");
    }

    private Optional<List<String>> counted(String key, List<String> names, int count, String what) {
        if (!names.isEmpty() && names.size() != count) {
            throw options.invalid(key, "a name for each of the " + count + " " + what);
        }
        return names.isEmpty() ? Optional.empty() : Optional.of(names);
    }

    Optional<Coordinates> coordinates(String dimension, long extent) {
        return entry(dimension).filter(entry -> entry.has("data")).map(entry -> {
            double[] numbers = entry.numbers("data").stream()
                    .mapToDouble(Double::doubleValue)
                    .toArray();
            if (numbers.length != extent) {
                throw entry.invalid("data", extent + " numbers");
            }
            return new ListedNumbers(Atom.DOUBLE, numbers);
        });
    }

    Map<String, Attribute> attributes(String variable) {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        entry(variable).map(entry -> entry.object("metadata")).ifPresent(metadata -> {
            for (String key : metadata.keys()) {
                Attribute text = Attribute.of(String.join(" ", metadata.texts(key)));
                Attribute.Values numbers = new Attributes(Map.of(key, text)).values(key);
                boolean numeric = key.matches("missing_value|valid_(min|max|range)|scale_factor|add_offset");
                attributes.put(key, numeric && !numbers.bits().isEmpty() ? numbers : text);
            }
        });
        // It must have the variable's own type, which the option nodata sees to.
        attributes.remove("_FillValue");
        return attributes;
    }

    private Optional<Options> entry(String name) {
        return options.isObject("variables")
                ? Optional.of(options.object("variables").object(name))
                : Optional.empty();
    }
}

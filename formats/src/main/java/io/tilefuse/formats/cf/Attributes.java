package io.tilefuse.formats.cf;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Attribute;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the attributes that the conventions give a meaning. */
record Attributes(Map<String, Attribute> all) {
    /** These say how one file codes its numbers or links its variables, and would be untrue of another. */
    private static final Set<String> CODING = Set.of(
            "_FillValue",
            "missing_value",
            "valid_range",
            "valid_min",
            "valid_max",
            "actual_range",
            "scale_factor",
            "add_offset",
            "_Unsigned",
            "_Encoding",
            "dtype",
            "coordinates",
            "grid_mapping",
            "bounds",
            "climatology",
            "formula_terms",
            "ancillary_variables",
            "cell_measures");

    static Attributes of(Variable variable) {
        return new Attributes(variable.attributes());
    }

    /** Empty if it is absent or not text. */
    String text(String name) {
        return all.get(name) instanceof Attribute.Texts texts
                ? String.join(" ", texts.values()).strip()
                : "";
    }

    /** The names in a list such as {@code coordinates}. */
    List<String> words(String name) {
        return Stream.of(text(name).split("[\\s,]+"))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** The numbers, which some writers spell as text. None if it is absent or other text. */
    Attribute.Values values(String name) {
        if (all.get(name) instanceof Attribute.Values values) {
            return values;
        }
        try {
            return new Attribute.Values(
                    Atom.DOUBLE,
                    words(name).stream()
                            .map(word -> Double.doubleToLongBits(Double.parseDouble(word)))
                            .toList());
        } catch (NumberFormatException e) {
            return new Attribute.Values(Atom.DOUBLE, List.of());
        }
    }

    double[] numbers(String name) {
        Attribute.Values values = values(name);
        return values.bits().stream().mapToDouble(values.type()::toDouble).toArray();
    }

    OptionalDouble number(String name) {
        return Arrays.stream(numbers(name)).findFirst();
    }

    /** A changeable copy of those that describe the data itself, less these. */
    Map<String, Attribute> descriptive(String... without) {
        Map<String, Attribute> kept = new LinkedHashMap<>(all);
        kept.keySet().removeAll(CODING);
        Stream.of(without).forEach(kept::remove);
        return kept;
    }
}

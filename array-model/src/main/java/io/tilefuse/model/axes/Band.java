package io.tilefuse.model.axes;

import io.tilefuse.api.type.Atom;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What one band holds.
 *
 * @param name of the variable that it came from, or empty
 * @param attributes such as {@code units}, without those that say how the file marked its cells. They have a
 *     {@link #SCALE} or an {@link #OFFSET} only if the cells are still packed
 * @param nodata the {@linkplain Atom bits} of the file's mark for a missing cell, as long as no cell can equal it
 */
public record Band(String name, Map<String, Attribute> attributes, OptionalLong nodata) {
    public static final Band UNKNOWN = new Band("", Map.of(), OptionalLong.empty());

    public static final String UNITS = "units";
    public static final String SCALE = "scale_factor";
    public static final String OFFSET = "add_offset";

    public Band {
        attributes = Attribute.copyOf(attributes);
    }

    /** An attribute, which is empty if it is absent or not text. */
    public String text(String attribute) {
        return attributes.get(attribute) instanceof Attribute.Texts texts
                ? String.join(" ", texts.values()).strip()
                : "";
    }

    /** The units of a difference of two values, or none where that is not sure: for packed cells, and for dates. */
    public String unitsOfDifferences() {
        return packing().isEmpty() && !text(UNITS).contains(" since ") ? text(UNITS) : "";
    }

    /** This band with an attribute, or without it if the text is empty. */
    public Band withText(String attribute, String text) {
        Map<String, Attribute> changed = new LinkedHashMap<>(attributes);
        changed.compute(attribute, (key, old) -> text.isEmpty() ? null : Attribute.of(text));
        return new Band(name, changed, nodata);
    }

    /** This band after its cells have changed, but not their meaning. */
    public Band withoutNodata() {
        return new Band(name, attributes, OptionalLong.empty());
    }

    /** The attributes that say how to unpack the cells. There are none unless they are still packed. */
    public Map<String, Attribute> packing() {
        Map<String, Attribute> packing = new LinkedHashMap<>(attributes);
        packing.keySet().retainAll(Set.of(SCALE, OFFSET));
        return packing;
    }

    /** This band where no one packing holds for all its cells. */
    public Band withoutPacking() {
        Map<String, Attribute> others = new LinkedHashMap<>(attributes);
        others.keySet().removeAll(packing().keySet());
        return new Band(name, others, nodata);
    }
}

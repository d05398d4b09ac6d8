package io.tilefuse.model.axes;

import io.tilefuse.model.type.Atom;
import java.util.Map;
import java.util.OptionalLong;

/**
 * What one band holds.
 *
 * @param name of the variable that it came from, or empty
 * @param attributes such as {@code units}, without those that say how the file packed or marked its cells
 * @param nodata the {@linkplain Atom bits} of the file's mark for a missing cell, as long as no cell can equal it
 */
public record Band(String name, Map<String, Attribute> attributes, OptionalLong nodata) {
    public static final Band UNKNOWN = new Band("", Map.of(), OptionalLong.empty());

    public Band {
        attributes = Attribute.copyOf(attributes);
    }

    /** This band after its cells have changed, but not their meaning. */
    public Band withoutNodata() {
        return new Band(name, attributes, OptionalLong.empty());
    }
}

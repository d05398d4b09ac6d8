package io.tilefuse.formats.geo;

import io.tilefuse.model.axes.Attribute;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which values of a feature's properties can label it, whatever the format: texts and numbers. */
final class PropertyValues {
    private PropertyValues() {}

    /** An integer that a double would round is better kept as its digits. */
    static Optional<Attribute> of(@Nullable Object value) {
        if (value instanceof Double
                || value instanceof Integer
                || (value instanceof Long whole && Math.abs((double) whole) < 1e15)) {
            return Optional.of(Attribute.of(((Number) value).doubleValue()));
        }
        return value instanceof String || value instanceof Number
                ? Optional.of(Attribute.of(value.toString()))
                : Optional.empty();
    }
}

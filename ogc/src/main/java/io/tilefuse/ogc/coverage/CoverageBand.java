package io.tilefuse.ogc.coverage;

import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * One band of a coverage.
 *
 * @param nodata the number that is written in its missing cells. Without one they are written as 0
 * @param attributes such as {@code units}
 */
public record CoverageBand(String name, OptionalDouble nodata, Map<String, Attribute> attributes) {
    /** A band of which only the name is known. */
    public static CoverageBand named(String name) {
        return new CoverageBand(name, OptionalDouble.empty(), Map.of());
    }

    public CoverageBand renamed(String other) {
        return new CoverageBand(other, nodata, attributes);
    }

    public CoverageBand with(OptionalDouble otherNodata) {
        return new CoverageBand(name, otherNodata, attributes);
    }

    /** The band of an array. */
    public Band toBand() {
        return new Band(name, attributes, OptionalLong.empty());
    }
}

package io.tilefuse.formats.cf;

import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.DatePart;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Coordinates that hold for all of a variable, such as its one pressure level. They make no axis, but are kept among the
 * band's attributes, so that files which differ in one are never taken for steps of one series.
 */
public final class ScalarCoordinates {
    private static final String PREFIX = "scalar_coordinate_";

    private ScalarCoordinates() {}

    /** Those that a band has, by name, each with its unit. */
    public static Map<String, String> of(Band band) {
        Attributes attributes = new Attributes(band.attributes());
        return band.attributes().keySet().stream()
                .filter(key -> key.startsWith(PREFIX))
                .collect(Collectors.toMap(key -> key.substring(PREFIX.length()), attributes::text));
    }

    /** The band with one more, spelled with its unit. */
    public static Band with(String name, String value, Band band) {
        return band.withText(PREFIX + name, value);
    }

    public static Band without(String name, Band band) {
        Map<String, Attribute> kept = new LinkedHashMap<>(band.attributes());
        kept.remove(PREFIX + name);
        return new Band(band.name(), kept, band.nodata());
    }

    /** Those that go with the time are expected to differ within a series, and so is the mark of ERA5's latest months. */
    static boolean tellsSeriesApart(Variable coordinate) {
        return coordinate.dimensions().isEmpty()
                && !AxisReader.isTime(coordinate)
                && !ForecastTimes.isPeriod(coordinate)
                && DatePart.named(coordinate.name()).isEmpty()
                && !Set.of("time", "date", ExperimentVersions.NAME).contains(coordinate.name());
    }

    static Map<String, Attribute> asAttributes(List<Variable> scalars) {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        for (Variable scalar : scalars) {
            Axis axis = AxisReader.read(scalar.name(), scalar);
            axis.coordinates()
                    .ifPresent(value -> attributes.put(
                            PREFIX + scalar.name(),
                            Attribute.of((value.spell(0) + " " + axis.unit().replaceFirst("^1$", "")).strip())));
        }
        return attributes;
    }
}

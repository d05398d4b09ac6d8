package io.tilefuse.formats.cf;

import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Regular;
import io.tilefuse.model.axes.Rotation;
import io.tilefuse.model.crs.Definition;
import io.tilefuse.model.crs.ReferenceSystems;
import io.tilefuse.model.space.Domain;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The variable that says where a grid lies: CF's parameters, a WKT text, and GDAL's {@code GeoTransform}. */
final class Georeference {
    private Georeference() {}

    /** The metadata with what the mapping adds to it. */
    static Metadata read(Attributes mapping, Metadata metadata, Domain domain) {
        OptionalInt x = metadata.axisWith(Axis.Role.X);
        OptionalInt y = metadata.axisWith(Axis.Role.Y);
        String unit = x.isPresent() ? metadata.axes().get(x.getAsInt()).unit() : "";
        Optional<Rotation> rotation = Optional.empty();
        double[] transform = mapping.numbers("GeoTransform");
        Metadata placed = metadata;
        // Tools that cut a grid leave its transform stale, so coordinates count for more.
        if (transform.length == 6
                && x.isPresent()
                && y.isPresent()
                && metadata.axes().get(x.getAsInt()).coordinates().isEmpty()
                && metadata.axes().get(y.getAsInt()).coordinates().isEmpty()) {
            boolean rotated = transform[2] != 0 || transform[4] != 0;
            if (rotated) {
                rotation = Optional.of(new Rotation(
                        transform[0], transform[1], transform[2], transform[3], transform[4], transform[5]));
            }
            placed = spaced(placed, domain, x.getAsInt(), rotated ? 0 : transform[0], rotated ? 1 : transform[1]);
            placed = spaced(placed, domain, y.getAsInt(), rotated ? 0 : transform[3], rotated ? 1 : transform[5]);
        }
        return new Metadata(
                placed.axes(),
                placed.bands(),
                ReferenceSystems.ofGridMapping(mapping.all()).map(crs -> inUnit(crs, unit)),
                rotation,
                placed.attributes(),
                placed.nullFill());
    }

    private static Metadata spaced(Metadata metadata, Domain domain, int axis, double edge, double step) {
        return metadata.withAxis(
                axis, metadata.axes().get(axis).with(new Regular(edge + step / 2, step, domain.extent(axis))));
    }

    /** Weather models often give x and y in kilometres, and leave that unsaid in the mapping. */
    private static Crs inUnit(Crs crs, String unit) {
        if (!unit.matches("km|kilomet(er|re)s?")) {
            return crs;
        }
        return ReferenceSystems.definition(crs)
                .filter(system -> !system.isGeographic() && system.metres() == 1)
                .map(system -> {
                    Map<String, Double> values = new HashMap<>(system.values());
                    if (crs.wkt().isEmpty() && crs.epsg().isEmpty()) {
                        // CF's false origin is in the unit of the coordinates, and PROJ's is in metres.
                        Stream.of("x_0", "y_0")
                                .forEach(key -> values.computeIfPresent(key, (same, value) -> value * 1000));
                    }
                    return ReferenceSystems.of(
                            new Definition(system.projection(), values, system.earth(), 1000, system.flags()));
                })
                .orElse(crs);
    }

    /** The attributes of the mapping, or none if the array needs none. */
    static Map<String, Attribute> write(Metadata metadata) {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        metadata.crs().map(ReferenceSystems::gridMapping).ifPresent(attributes::putAll);
        transform(metadata).ifPresent(text -> attributes.put("GeoTransform", Attribute.of(text)));
        return attributes;
    }

    /** That of a rotated grid, whose coordinates are columns and rows of the file that it came from. */
    static Optional<String> transform(Metadata metadata) {
        Optional<Regular> columns = evenly(metadata, Axis.Role.X);
        Optional<Regular> rows = evenly(metadata, Axis.Role.Y);
        if (metadata.rotation().isEmpty() || columns.isEmpty() || rows.isEmpty()) {
            return Optional.empty();
        }
        Rotation turn = metadata.rotation().get();
        double across = columns.get().step();
        double down = rows.get().step();
        double column = columns.get().first() - across / 2;
        double row = rows.get().first() - down / 2;
        return Optional.of(DoubleStream.of(
                        turn.x() + column * turn.xPerColumn() + row * turn.xPerRow(),
                        across * turn.xPerColumn(),
                        down * turn.xPerRow(),
                        turn.y() + column * turn.yPerColumn() + row * turn.yPerRow(),
                        across * turn.yPerColumn(),
                        down * turn.yPerRow())
                .mapToObj(Double::toString)
                .collect(Collectors.joining(" ")));
    }

    private static Optional<Regular> evenly(Metadata metadata, Axis.Role role) {
        return metadata.axisWith(role).stream()
                .boxed()
                .findFirst()
                .flatMap(n -> metadata.axes().get(n).numbers())
                .filter(numbers -> numbers.size() == 1 || numbers.spacing().isPresent())
                .map(numbers -> new Regular(numbers.get(0), numbers.spacing().orElse(1), numbers.size()));
    }
}

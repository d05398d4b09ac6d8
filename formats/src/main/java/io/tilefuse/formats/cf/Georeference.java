package io.tilefuse.formats.cf;

import io.tilefuse.api.type.Atom;
import io.tilefuse.geometry.crs.CrsDefinition;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.axes.Rotation;
import io.tilefuse.model.space.Domain;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** The variable that says where a grid lies: CF's parameters, a WKT text, and GDAL's {@code GeoTransform}. */
final class Georeference {
    private Georeference() {}

    /** That of a variable's own axes. The long form, "a: lat lon b: x y", lists the coordinates that each is for. */
    static Optional<Variable> mappingOf(Hierarchy hierarchy, String path) {
        Variable variable = hierarchy.at(path).orElseThrow();
        List<String> words = Attributes.of(variable).words("grid_mapping");
        String mapping = "";
        for (String word : words) {
            if (word.endsWith(":")) {
                mapping = word.substring(0, word.length() - 1);
            } else if (!mapping.isEmpty() && variable.dimensions().contains(word)) {
                return hierarchy.near(path, mapping);
            }
        }
        // One that is only for latitudes and longitudes with two axes says nothing about x and y.
        boolean listed = !mapping.isEmpty();
        return hierarchy.linked(path, "grid_mapping").stream()
                .filter(each -> each.dimensions().isEmpty() || !listed)
                .filter(each -> !listed
                        || !Attributes.of(each).words("grid_mapping_name").contains("latitude_longitude"))
                .findFirst();
    }

    /** Whether a variable's mapping gives its axes a system that can be computed, and they have coordinates in it. */
    static boolean placesAxes(Hierarchy hierarchy, String path, List<Axis> axes) {
        Variable variable = hierarchy.at(path).orElseThrow();
        Metadata bare = Metadata.plain(axes.size(), Atom.CHAR).withAxes(axes);
        return mappingOf(hierarchy, path)
                .map(mapping ->
                        read(Attributes.of(mapping), bare, variable.cells().domain()))
                .filter(placed -> placed.axes().stream()
                                .filter(axis -> axis.role() != Axis.Role.OTHER
                                        && axis.numbers().isPresent())
                                .count()
                        >= 2)
                // A mapping that only names a datum may be that of the latitudes and longitudes with two axes.
                .flatMap(placed -> placed.crs()
                        .filter(crs -> !ReferenceSystems.isGeographic(crs)
                                || !placed.axes().equals(axes)))
                .filter(crs -> Transform.obstacle(crs).isEmpty())
                .isPresent();
    }

    /** What an import should say if a variable's mapping gives its axes no system. */
    static List<String> omissions(Hierarchy hierarchy, String path, List<Axis> axes) {
        List<String> words = Attributes.of(hierarchy.at(path).orElseThrow()).words("grid_mapping");
        return words.isEmpty()
                        || MeshAxes.of(axes).isPresent()
                        || mappingOf(hierarchy, path)
                                .flatMap(mapping -> system(Attributes.of(mapping), axes))
                                .isPresent()
                ? List.of()
                : List.of("Its grid mapping \"%.100s\" gives no CRS for its axes, and was left out."
                        .formatted(String.join(" ", words)));
    }

    /** A file in degrees may still name the projection that it was made from, and one in metres only its datum. */
    private static Optional<Crs> system(Attributes mapping, List<Axis> axes) {
        String unit = axes.stream()
                .filter(axis -> axis.role() == Axis.Role.X)
                .map(Axis::unit)
                .findFirst()
                .orElse("");
        boolean inLengths = metresIn(unit) != 1 || unit.matches("m|met(er|re)s?");
        return ReferenceSystems.ofGridMapping(mapping.all(), metresIn(unit))
                .filter(crs -> ReferenceSystems.definition(crs)
                                .filter(CrsDefinition::isAngular)
                                .isPresent()
                        ? !inLengths
                        : !unit.equals(Axis.EAST));
    }

    /** The metadata with what the mapping adds to it. */
    static Metadata read(Attributes mapping, Metadata metadata, Domain domain) {
        OptionalInt x = metadata.axisWith(Axis.Role.X);
        OptionalInt y = metadata.axisWith(Axis.Role.Y);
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
        Optional<Crs> crs = system(mapping, metadata.axes());
        boolean inGrads = crs.flatMap(ReferenceSystems::definition)
                .filter(CrsDefinition::isInGrads)
                .isPresent();
        return new Metadata(
                inGrads ? placed.axes().stream().map(Georeference::inGrads).toList() : placed.axes(),
                placed.bands(),
                crs,
                rotation,
                placed.attributes(),
                placed.nullFill());
    }

    /** GDAL calls the coordinates of any geographic system degrees, and does not convert them. */
    private static Axis inGrads(Axis axis) {
        return axis.role() == Axis.Role.OTHER
                ? axis
                : new Axis(axis.name(), axis.role(), Axis.GRADS, axis.coordinates(), axis.attributes());
    }

    private static Metadata spaced(Metadata metadata, Domain domain, int axis, double edge, double step) {
        return metadata.withAxis(
                axis, metadata.axes().get(axis).with(new RegularNumbers(edge + step / 2, step, domain.extent(axis))));
    }

    /** Weather models often give x and y in kilometres, and leave that unsaid in the mapping. */
    private static double metresIn(String unit) {
        return switch (unit.toLowerCase(Locale.ROOT).replace(' ', '_')) {
            case "km", "kilometer", "kilometers", "kilometre", "kilometres" -> 1000;
            case "100km", "100_km" -> 100_000;
            case "ft", "foot", "feet", "international_foot", "international_feet" -> 0.3048;
            case "us_survey_foot", "us_survey_feet", "us-ft" -> 1200 / 3937.0;
            default -> 1;
        };
    }

    /** The attributes of the mapping, or none if the array needs none. */
    static Map<String, Attribute> write(Metadata metadata) {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        metadata.crs().map(ReferenceSystems::gridMapping).ifPresent(attributes::putAll);
        transform(metadata).ifPresent(text -> attributes.put("GeoTransform", Attribute.of(text)));
        return attributes;
    }

    /** The stated system, in the unit that the coordinates have. */
    static Optional<Crs> ofCoordinates(Metadata metadata) {
        OptionalInt x = metadata.axisWith(Axis.Role.X);
        OptionalInt y = metadata.axisWith(Axis.Role.Y);
        return metadata.crs().isPresent() && x.isPresent() && y.isPresent()
                ? ReferenceSystems.ofAxes(
                        metadata.crs(),
                        metadata.axes().get(x.getAsInt()),
                        metadata.axes().get(y.getAsInt()))
                : metadata.crs();
    }

    /** That of a rotated grid, whose coordinates are columns and rows of the file that it came from. */
    static Optional<String> transform(Metadata metadata) {
        Optional<RegularNumbers> columns = evenly(metadata, Axis.Role.X);
        Optional<RegularNumbers> rows = evenly(metadata, Axis.Role.Y);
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

    private static Optional<RegularNumbers> evenly(Metadata metadata, Axis.Role role) {
        return metadata.axisWith(role).stream()
                .boxed()
                .findFirst()
                .flatMap(n -> metadata.axes().get(n).numbers())
                .filter(numbers -> numbers.size() == 1 || numbers.spacing().isPresent())
                .map(numbers ->
                        new RegularNumbers(numbers.get(0), numbers.spacing().orElse(1), numbers.size()));
    }
}

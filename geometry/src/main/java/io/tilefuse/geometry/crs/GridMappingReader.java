package io.tilefuse.geometry.crs;

import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Crs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the attributes of a CF grid mapping variable (appendix F of the conventions). */
record GridMappingReader(Map<String, Attribute> attributes, double metres) {
    static final String NAME = "grid_mapping_name";
    static final String GEOGRAPHIC = "latitude_longitude";
    static final String ROTATED = "rotated_latitude_longitude";
    static final String PARALLELS = "standard_parallel";

    private static final List<String> SPELLINGS = List.of(
            "crs_wkt",
            "spatial_ref",
            "esri_pe_string",
            "epsg_code",
            "proj4",
            "proj4text",
            "proj4_params",
            "proj4string");

    /** Where a file has two names for one parameter, this one counts. */
    private static final List<String> FOREMOST =
            List.of("longitude_of_central_meridian", "straight_vertical_longitude_from_pole");

    Optional<Crs> read() {
        List<Crs> spelled = SPELLINGS.stream()
                .flatMap(key -> ReferenceSystems.tryParse(spelling(key)).stream())
                .toList();
        Optional<Crs> first = spelled.stream().findFirst();
        return spelled.stream()
                .filter(crs -> !crs.proj().isEmpty())
                .findFirst()
                .map(this::inUnit)
                .or(() -> definition().map(ReferenceSystems::of))
                .map(known -> first.filter(crs -> crs.proj().isEmpty())
                        .map(crs -> new Crs(crs.epsg(), known.proj(), crs.wkt()))
                        .orElse(known))
                .or(() -> first)
                .or(this::foreign);
    }

    private Crs inUnit(Crs crs) {
        return metres == 1
                ? crs
                : ReferenceSystems.definition(crs)
                        .filter(system -> !system.isAngular() && system.metres() == 1)
                        .map(system -> ReferenceSystems.of(system.inUnit(metres)))
                        .orElse(crs);
    }

    private String spelling(String key) {
        return key.equals("epsg_code")
                        && !(attributes.get(key) instanceof Attribute.Texts
                                && text(key).contains(":"))
                ? numbers(key).stream()
                        .map(code -> "EPSG:" + code.intValue())
                        .findFirst()
                        .orElse("")
                : text(key);
    }

    private Optional<CrsDefinition> definition() {
        String name = text(NAME);
        Earth earth = earth();
        if (name.equals(GEOGRAPHIC)) {
            return Optional.of(CrsDefinition.geographic(earth));
        }
        if (name.equals(ROTATED)) {
            return Optional.of(CrsDefinition.rotated(
                            180 + number("grid_north_pole_longitude", Double.NaN),
                            number("grid_north_pole_latitude", Double.NaN),
                            number("north_pole_grid_longitude", 0),
                            earth))
                    .filter(CrsDefinition::isFinite);
        }
        Map<String, Double> arguments = new HashMap<>();
        Stream.concat(attributes.keySet().stream().sorted(), FOREMOST.stream())
                .filter(each -> attributes.containsKey(each) && !each.equals("scale_factor"))
                .forEach(each ->
                        ParameterNames.key(each).ifPresent(key -> arguments.put(key, number(each, Double.NaN))));
        if (attributes.containsKey("scale_factor")) {
            arguments.putIfAbsent("k", number("scale_factor", Double.NaN));
        }
        // CF's false origin is in the unit of the coordinates, and PROJ's is in metres.
        Stream.of("x_0", "y_0").forEach(key -> arguments.computeIfPresent(key, (same, value) -> value * metres));
        List<Double> parallels = numbers(PARALLELS);
        if (parallels.size() > 1 || (!parallels.isEmpty() && name.startsWith("albers"))) {
            arguments.put("lat_2", parallels.get(parallels.size() - 1));
        }
        boolean sweepsX = text("sweep_angle_axis").equalsIgnoreCase("x")
                || text("fixed_angle_axis").equalsIgnoreCase("y");
        // CF does not say how an oblique Mercator's grid is turned, and its readers disagree.
        return ProjectionMethod.named(name)
                .filter(method -> method != ProjectionMethod.OBLIQUE_MERCATOR || arguments.containsKey("gamma"))
                .map(method -> method.define(arguments, earth, metres))
                .map(read -> sweepsX ? read.flagged("sweep", "x") : read)
                .filter(CrsDefinition::isFinite);
    }

    /** A mapping that is not understood is kept in WKT, from which {@link GridMappingWriter} restores it. */
    private Optional<Crs> foreign() {
        if (text(NAME).isEmpty()) {
            return Optional.empty();
        }
        Map<String, List<Double>> numbers = new TreeMap<>();
        attributes.keySet().forEach(key -> numbers.put(key, numbers(key)));
        return Optional.of(new Crs(OptionalInt.empty(), "", WktWriter.foreign(text(NAME), numbers, earth())));
    }

    /** As in GDAL, an earth that is not described is that of WGS 84. */
    private Earth earth() {
        Optional<Earth> datum = CrsRegistry.datum(text("horizontal_datum_name"));
        double major = inMetres(number("semi_major_axis", number("earth_radius", 0)));
        String meridianName = text("prime_meridian_name");
        double meridian = number(
                "longitude_of_prime_meridian",
                meridianName.isEmpty()
                        ? datum.map(Earth::primeMeridian).orElse(0.0)
                        : CrsRegistry.meridian(meridianName).orElse(0.0));
        if (major != 0) {
            double minor = inMetres(number("semi_minor_axis", major));
            double inverse = number("inverse_flattening", Earth.inverseFlattening(major, minor));
            return Earth.of(major, Double.isInfinite(inverse) ? 0 : inverse, meridian)
                    .within(datum)
                    .shifted(numbers("towgs84"));
        }
        String figureName = text("reference_ellipsoid_name");
        Optional<Earth> figure =
                datum.or(() -> figureName.isEmpty() ? Optional.empty() : CrsRegistry.ellipsoid(figureName));
        Earth named = figure.orElse(Earth.WGS84);
        return Earth.of(named.semiMajor(), named.inverseFlattening(), meridian)
                .within(figure.isEmpty() ? Optional.of(Earth.WGS84) : datum)
                .shifted(numbers("towgs84"));
    }

    /** Files that were made from GRIB often give the earth's radius in kilometres. */
    private static double inMetres(double radius) {
        return radius > 6300 && radius < 6400 ? radius * 1000 : radius;
    }

    private String text(String key) {
        return attributes.get(key) instanceof Attribute.Texts texts
                ? String.join("", texts.values()).strip()
                : "";
    }

    /** Some programs write numbers as text. */
    private List<Double> numbers(String key) {
        if (attributes.get(key) instanceof Attribute.Values values) {
            return values.bits().stream()
                    .map(bits -> values.type().isFloating() ? Double.longBitsToDouble(bits) : bits.doubleValue())
                    .toList();
        }
        List<Double> numbers = new ArrayList<>();
        try {
            for (String word : text(key).isEmpty() ? new String[0] : text(key).split("[\\s,]+", -1)) {
                numbers.add(Double.valueOf(word));
            }
            return numbers;
        } catch (NumberFormatException words) {
            return List.of();
        }
    }

    /** It is NaN if the attribute is there and holds no number. */
    private double number(String key, double otherwise) {
        return numbers(key).stream().findFirst().orElse(attributes.containsKey(key) ? Double.NaN : otherwise);
    }
}

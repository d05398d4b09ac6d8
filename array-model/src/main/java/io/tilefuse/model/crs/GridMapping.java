package io.tilefuse.model.crs;

import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Crs;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The attributes of a CF grid mapping variable (appendix F of the conventions). */
final class GridMapping {
    private static final String NAME = "grid_mapping_name";
    private static final String GEOGRAPHIC = "latitude_longitude";
    private static final String ROTATED = "rotated_latitude_longitude";
    private static final String PARALLELS = "standard_parallel";
    private static final List<String> SPELLINGS = List.of(
            "crs_wkt",
            "spatial_ref",
            "esri_pe_string",
            "epsg_code",
            "proj4",
            "proj4text",
            "proj4_params",
            "proj4string");

    private final Map<String, Attribute> attributes;

    private GridMapping(Map<String, Attribute> attributes) {
        this.attributes = attributes;
    }

    static Optional<Crs> read(Map<String, Attribute> attributes) {
        GridMapping mapping = new GridMapping(attributes);
        Optional<Crs> spelled = SPELLINGS.stream()
                .flatMap(key -> ReferenceSystems.tryParse(mapping.text(key)).stream())
                .findFirst();
        if (spelled.filter(crs -> !crs.proj().isEmpty()).isPresent()) {
            return spelled;
        }
        return mapping.definition()
                .map(system -> spelled.map(crs -> new Crs(crs.epsg(), system.toString(), crs.wkt()))
                        .orElseGet(() -> ReferenceSystems.of(system)))
                .or(() -> spelled);
    }

    private Optional<Definition> definition() {
        String name = text(NAME);
        if (name.equals(GEOGRAPHIC)) {
            return Optional.of(Definition.geographic(earth()));
        }
        if (name.equals(ROTATED)) {
            Map<String, Double> pole = Map.of(
                    "o_lat_p", number("grid_north_pole_latitude", 90),
                    "o_lon_p", number("north_pole_grid_longitude", 0),
                    "lon_0", 180 + number("grid_north_pole_longitude", 180));
            return Optional.of(
                    new Definition(Definition.ROTATED, pole, earth(), 1, Map.of("o_proj", Definition.GEOGRAPHIC)));
        }
        Map<String, Double> arguments = new HashMap<>();
        attributes
                .keySet()
                .forEach(each -> Parameters.key(each)
                        .filter(key -> !numbers(each).isEmpty())
                        .ifPresent(key -> arguments.put(key, number(each, 0))));
        List<Double> parallels = numbers(PARALLELS);
        if (parallels.size() > 1 || (!parallels.isEmpty() && name.startsWith("albers"))) {
            arguments.put("lat_2", parallels.get(parallels.size() - 1));
        }
        boolean sweepsX =
                text("sweep_angle_axis").equals("x") || text("fixed_angle_axis").equals("y");
        return Method.named(name)
                .map(method -> method.define(arguments, earth(), 1))
                .map(read -> sweepsX
                        ? new Definition(read.projection(), read.values(), read.earth(), 1, Map.of("sweep", "x"))
                        : read);
    }

    /** As in GDAL, an earth that is not described is that of WGS 84. */
    private Earth earth() {
        double major = number("semi_major_axis", number("earth_radius", 0));
        double meridian = number("longitude_of_prime_meridian", 0);
        if (major == 0) {
            return new Earth(Earth.WGS84.semiMajor(), Earth.WGS84.inverseFlattening(), meridian, Earth.WGS84.toWgs84());
        }
        double inverse = number("inverse_flattening", Earth.inverseFlattening(major, number("semi_minor_axis", major)));
        return new Earth(major, inverse, meridian, numbers("towgs84"));
    }

    private String text(String key) {
        return attributes.get(key) instanceof Attribute.Texts texts
                ? String.join("", texts.values()).strip()
                : "";
    }

    private List<Double> numbers(String key) {
        if (!(attributes.get(key) instanceof Attribute.Values values)) {
            return List.of();
        }
        return values.bits().stream()
                .map(bits -> values.type().isFloating() ? Double.longBitsToDouble(bits) : bits.doubleValue())
                .toList();
    }

    private double number(String key, double otherwise) {
        return numbers(key).stream().findFirst().orElse(otherwise);
    }

    static Map<String, Attribute> write(Crs crs) {
        GridMapping mapping = new GridMapping(new LinkedHashMap<>());
        ReferenceSystems.definition(crs).ifPresent(mapping::describe);
        String wkt = ReferenceSystems.wkt(crs);
        if (!wkt.isEmpty()) {
            mapping.attributes.put("crs_wkt", Attribute.of(wkt));
        }
        crs.epsg().ifPresent(code -> mapping.attributes.put("epsg_code", Attribute.of("EPSG:" + code)));
        return mapping.attributes;
    }

    private void describe(Definition system) {
        if (system.isGeographic()) {
            attributes.put(NAME, Attribute.of(GEOGRAPHIC));
        } else if (Definition.GEOGRAPHIC.equals(system.flags().get("o_proj"))) {
            attributes.put(NAME, Attribute.of(ROTATED));
            put("grid_north_pole_latitude", system.get("o_lat_p"));
            put("grid_north_pole_longitude", system.get("lon_0") - 180);
            put("north_pole_grid_longitude", system.get("o_lon_p"));
        } else {
            Optional<Method> method =
                    Method.of(system).filter(each -> !each.cfName().isEmpty() && system.metres() == 1);
            if (method.isEmpty()) {
                return;
            }
            describe(method.get(), system);
        }
        Earth earth = system.earth();
        put(earth.isSphere() ? "earth_radius" : "semi_major_axis", earth.semiMajor());
        if (!earth.isSphere()) {
            put("inverse_flattening", earth.inverseFlattening());
        }
        put("longitude_of_prime_meridian", earth.primeMeridian());
    }

    private void describe(Method method, Definition system) {
        attributes.put(NAME, Attribute.of(method.cfName()));
        boolean polar = method == Method.POLAR_STEREOGRAPHIC;
        boolean transverse = method == Method.TRANSVERSE_MERCATOR;
        boolean conic = method == Method.SECANT_CONE || method == Method.ALBERS || method == Method.EQUAL_AREA_CYLINDER;
        for (String key : method.arguments(system).keySet()) {
            double value = system.get(key);
            switch (key) {
                case "lat_0" -> put("latitude_of_projection_origin", value);
                case "lon_0", "lonc" ->
                    put(
                            polar
                                    ? "straight_vertical_longitude_from_pole"
                                    : transverse || conic
                                            ? "longitude_of_central_meridian"
                                            : "longitude_of_projection_origin",
                            value);
                case "lat_1" -> put(PARALLELS, value, system.get("lat_2"));
                case "lat_ts" -> put(PARALLELS, value);
                case "k" -> {
                    if (polar && system.values().containsKey("lat_ts")) {
                        put(PARALLELS, system.get("lat_ts"));
                    } else {
                        put(
                                transverse ? "scale_factor_at_central_meridian" : "scale_factor_at_projection_origin",
                                value);
                    }
                }
                case "x_0" -> put("false_easting", value);
                case "y_0" -> put("false_northing", value);
                case "alpha" -> put("azimuth_of_central_line", value);
                case "h" -> {
                    put("perspective_point_height", value);
                    attributes.put("sweep_angle_axis", Attribute.of("y"));
                }
                default -> {}
            }
        }
    }

    private void put(String key, double... numbers) {
        attributes.put(key, Attribute.of(numbers));
    }
}

package io.tilefuse.geometry.crs;

import static io.tilefuse.geometry.crs.GridMappingReader.GEOGRAPHIC;
import static io.tilefuse.geometry.crs.GridMappingReader.NAME;
import static io.tilefuse.geometry.crs.GridMappingReader.PARALLELS;
import static io.tilefuse.geometry.crs.GridMappingReader.ROTATED;

import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Crs;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Writes the attributes of a CF grid mapping variable. */
record GridMappingWriter(Map<String, Attribute> attributes) {
    static Map<String, Attribute> write(Crs crs) {
        GridMappingWriter mapping = new GridMappingWriter(new LinkedHashMap<>());
        Optional<WktNode> foreign = WktNode.parse(crs.wkt()).filter(WktWriter::isForeign);
        if (foreign.isPresent()) {
            mapping.restore(foreign.get());
            return mapping.attributes;
        }
        ReferenceSystems.definition(crs).ifPresent(mapping::describe);
        String wkt = ReferenceSystems.wkt(crs);
        if (!wkt.isEmpty()) {
            mapping.attributes.put("crs_wkt", Attribute.of(wkt));
        }
        crs.epsg().ifPresent(code -> mapping.attributes.put("epsg_code", Attribute.of("EPSG:" + code)));
        return mapping.attributes;
    }

    private void restore(WktNode foreign) {
        attributes.put(NAME, Attribute.of(foreign.word(0)));
        foreign.all("PARAMETER")
                .forEach(each -> put(
                        each.word(0),
                        each.words().stream()
                                .skip(1)
                                .filter(word -> word.matches("-?\\d+(\\.\\d+)?"))
                                .mapToDouble(Double::parseDouble)
                                .toArray()));
    }

    private void describe(CrsDefinition system) {
        if (system.isGeographic()) {
            attributes.put(NAME, Attribute.of(GEOGRAPHIC));
        } else if (CrsDefinition.GEOGRAPHIC.equals(system.flags().get("o_proj"))) {
            attributes.put(NAME, Attribute.of(ROTATED));
            put("grid_north_pole_latitude", system.get("o_lat_p"));
            put("grid_north_pole_longitude", system.get("lon_0") - 180);
            put("north_pole_grid_longitude", system.get("o_lon_p"));
        } else {
            // CF counts the false origin in the unit of the axes, and has the sweep axis that WKT 1 lacks.
            Map<String, String> flags = new LinkedHashMap<>(system.flags());
            flags.remove("sweep");
            Optional<ProjectionMethod> method = ProjectionMethod.of(
                            new CrsDefinition(system.projection(), system.values(), system.earth(), 1, flags))
                    .filter(each -> !each.cfName().isEmpty() && (system.metres() == 1 || system.metres() == 1000));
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

    private void describe(ProjectionMethod method, CrsDefinition system) {
        attributes.put(NAME, Attribute.of(method.cfName()));
        boolean polar = method == ProjectionMethod.POLAR_STEREOGRAPHIC;
        boolean transverse = method == ProjectionMethod.TRANSVERSE_MERCATOR;
        boolean conic = method == ProjectionMethod.SECANT_CONE
                || method == ProjectionMethod.ALBERS
                || method == ProjectionMethod.EQUAL_AREA_CYLINDER;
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
                case "x_0" -> put("false_easting", value / system.metres());
                case "y_0" -> put("false_northing", value / system.metres());
                case "alpha" -> put("azimuth_of_central_line", value);
                case "gamma" -> put("rectified_grid_angle", value);
                case "h" -> {
                    put("perspective_point_height", value);
                    attributes.put(
                            "sweep_angle_axis", Attribute.of(system.flags().getOrDefault("sweep", "y")));
                }
                default -> {}
            }
        }
    }

    private void put(String key, double... numbers) {
        attributes.put(key, Attribute.of(numbers));
    }
}

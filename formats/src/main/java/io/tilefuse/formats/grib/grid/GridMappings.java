package io.tilefuse.formats.grib.grid;

import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import java.util.HashMap;
import java.util.Map;

/** GRIB's Earths and projections in the terms of CF, so that a grid has the same CRS in a netCDF file made from it. */
final class GridMappings {
    private static final String NAME = "grid_mapping_name";
    private static final String MAJOR = "semi_major_axis";
    private static final String MINOR = "semi_minor_axis";
    private static final String PARALLELS = "standard_parallel";
    private static final String ORIGIN = "latitude_of_projection_origin";

    private final Map<String, Attribute> earth;

    private GridMappings(double major, double minor) {
        earth = Map.of(MAJOR, Attribute.of(major), MINOR, Attribute.of(minor));
    }

    /** On one of the shapes of GRIB 2's table 3.2 that need no numbers. GRIB 1 has only 0 and 2. */
    static GridMappings on(int shape) {
        return switch (shape) {
            case 0 -> on(6_367_470, 6_367_470);
            case 2 -> on(6_378_160, 6_356_775);
            case 4 -> on(6_378_137, 6_356_752.314140356);
            case 5, 10 -> on(6_378_137, 6_356_752.314245179);
            case 6 -> on(6_371_229, 6_371_229);
            case 8 -> on(6_371_200, 6_371_200);
            case 9 -> on(6_377_563.396, 6_356_256.909);
            default -> on(Double.NaN, Double.NaN);
        };
    }

    static GridMappings on(double major, double minor) {
        return new GridMappings(major, minor);
    }

    Map<String, Attribute> rotated(GribPoint southPole) {
        return named(
                "rotated_latitude_longitude",
                Map.of(
                        "grid_north_pole_latitude", Attribute.of(-southPole.latitude()),
                        "grid_north_pole_longitude", Attribute.of(signed(southPole.longitude() - 180))));
    }

    Map<String, Attribute> lambert(double meridian, double origin, double first, double second) {
        return named(
                "lambert_conformal_conic",
                Map.of(
                        "longitude_of_central_meridian",
                        Attribute.of(signed(meridian)),
                        ORIGIN,
                        Attribute.of(origin),
                        PARALLELS,
                        Attribute.of(first, second)));
    }

    /** Writers tell the south pole by the flag for it, by the sign of the true latitude, or by both. */
    Map<String, Attribute> polar(double meridian, double trueAt, boolean south) {
        int sign = south || trueAt < 0 ? -1 : 1;
        return named(
                "polar_stereographic",
                Map.of(
                        "straight_vertical_longitude_from_pole",
                        Attribute.of(signed(meridian)),
                        ORIGIN,
                        Attribute.of(90.0 * sign),
                        PARALLELS,
                        Attribute.of(Math.abs(trueAt) * sign)));
    }

    Map<String, Attribute> mercator(double meridian, double trueAt) {
        return named(
                "mercator",
                Map.of(
                        "longitude_of_projection_origin",
                        Attribute.of(signed(meridian)),
                        PARALLELS,
                        Attribute.of(trueAt)));
    }

    private Map<String, Attribute> named(String name, Map<String, Attribute> parameters) {
        Map<String, Attribute> mapping = new HashMap<>(earth);
        mapping.putAll(parameters);
        mapping.put(NAME, Attribute.of(name));
        return mapping;
    }

    private static double signed(double longitude) {
        return Math.rint(Math.IEEEremainder(longitude, Axis.TURN) * 1e6) / 1e6;
    }

    static Crs system(Map<String, Attribute> mapping) {
        double major = axis(mapping, MAJOR);
        double minor = axis(mapping, MINOR);
        if (!(minor > 6e6 && minor <= major && major < 7e6)) {
            throw GribErrors.unsupported(
                    "projections from an unknown shape of the Earth",
                    "State the shape with ecCodes, as in grib_set -s shapeOfTheEarth=6 IN OUT.");
        }
        return ReferenceSystems.ofGridMapping(mapping, 1)
                .orElseThrow(() -> GribErrors.damaged("the projection of a grid is impossible"));
    }

    /** Longitude and latitude on the same Earth. */
    static Crs geographic(Map<String, Attribute> mapping) {
        return system(on(axis(mapping, MAJOR), axis(mapping, MINOR)).named("latitude_longitude", Map.of()));
    }

    private static double axis(Map<String, Attribute> mapping, String name) {
        return mapping.get(name) instanceof Attribute.Values values
                ? values.type().toDouble(values.bits().get(0))
                : Double.NaN;
    }
}

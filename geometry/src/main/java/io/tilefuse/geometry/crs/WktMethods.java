package io.tilefuse.geometry.crs;

import java.util.HashMap;
import java.util.Map;

/** What the dialects of WKT mean by a projection's name, where that is more than a {@link ProjectionMethod}. */
final class WktMethods {
    private WktMethods() {}

    /** @param directions the first letters of those of its axes, in their order, if they are given */
    static CrsDefinition define(
            String name, Map<String, Double> given, Earth earth, double metres, String directions, boolean esri) {
        Map<String, Double> arguments = new HashMap<>(given);
        String plain = ParameterNames.plain(name);
        String axes = directions;
        Map<String, String> flags = new HashMap<>();
        if (plain.equals("transversemercator") && arguments.getOrDefault("k", 1.0) < 0) {
            arguments.computeIfPresent("k", (key, scale) -> -scale);
            plain = "transversemercatorsouthoriented";
        } else if (plain.startsWith("krovak") && !plain.contains("modified")) {
            axes = krovakAxes(arguments, axes);
        } else if (plain.equals("mercatorauxiliarysphere")) {
            arguments.remove("auxiliaryspheretype", 0.0);
        } else if (plain.equals("geostationarysatellite")) {
            arguments.remove("option", 0.0);
        } else if (plain.equals("behrmann")) {
            arguments.put("lat_1", 30.0);
        } else if (plain.endsWith("spherical") && !earth.isSphere() && !plain.startsWith("equidistant")) {
            if (!plain.contains("equalarea")) {
                throw new IllegalArgumentException("its projection " + name + " is not supported");
            }
            flags.put("R_A", "");
        } else if (plain.endsWith("sweepx")) {
            flags.put("sweep", "x");
        } else if (esri && plain.equals("orthographic") && !earth.isSphere()) {
            throw new IllegalArgumentException("Esri's orthographic projection of an ellipsoid is not supported");
        }
        if (plain.startsWith("rectifiedskew") && arguments.containsKey("xyplanerotation")) {
            arguments.put("gamma", arguments.remove("xyplanerotation"));
        }
        // Around a pole both axes point north, or both south. Northing before easting is only an order.
        if (!axes.matches("|en|ne|nn|ss|oo|uu")) {
            flags.put("axis", axes + "u");
        }
        CrsDefinition system = ProjectionMethod.named(plain)
                .orElseThrow(() -> new IllegalArgumentException("its projection " + name + " is not supported"))
                .define(arguments, earth, metres);
        flags.putAll(system.flags());
        return new CrsDefinition(system.projection(), system.values(), earth, metres, flags);
    }

    /** The classic grid counts south and then west. Esri turns it to east and north by three more parameters. */
    private static String krovakAxes(Map<String, Double> arguments, String directions) {
        arguments.remove("pseudostandardparallel1", 78.5);
        arguments.remove("latitudeofpseudostandardparallel", 78.5);
        if (arguments.remove("yscale", 1.0)) {
            if (arguments.remove("xscale", -1.0) && arguments.remove("xyplanerotation", 90.0)) {
                return "en";
            }
            return arguments.remove("xscale", 1.0) && arguments.remove("xyplanerotation", 0.0) ? "sw" : "";
        }
        return directions;
    }
}

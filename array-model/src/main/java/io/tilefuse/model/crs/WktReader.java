package io.tilefuse.model.crs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads WKT 1, in GDAL's and ESRI's dialects, and WKT 2. */
final class WktReader {
    private static final String PROJECTED = "PROJCS|PROJ(ECTED)?CRS";
    private static final String GEOGRAPHIC = "GEOGCS|GEOG(RAPHIC)?CRS|GEOD(ETIC)?CRS";
    private static final String ANGLE_UNIT = "(ANGLE)?UNIT";
    private static final String LENGTH_UNIT = "(LENGTH)?UNIT";

    private WktReader() {}

    /** The part of a compound or bound system that says what x and y are. */
    static Optional<WktNode> horizontal(WktNode root) {
        return root.find(PROJECTED + "|" + GEOGRAPHIC + "|LOCAL_CS|ENG(INEERING)?CRS");
    }

    static boolean isGeographic(WktNode system) {
        return system.keyword().matches(GEOGRAPHIC)
                && system.child("DERIVINGCONVERSION|EXTENSION").isEmpty();
    }

    static OptionalInt code(WktNode system) {
        return system.all("AUTHORITY|ID")
                .filter(id -> id.word(0).equalsIgnoreCase("EPSG") && id.word(1).matches("\\d{1,9}"))
                .mapToInt(id -> Integer.parseInt(id.word(1)))
                .findFirst();
    }

    /** Empty if any part is not understood, since leaving one out would move the map. */
    static Optional<Definition> definition(WktNode system) {
        Optional<WktNode> extension = system.all("EXTENSION")
                .filter(node -> node.word(0).equals("PROJ4"))
                .findFirst();
        if (extension.isPresent()) {
            return Definition.parse(extension.get().word(1));
        }
        try {
            if (isGeographic(system)) {
                return Optional.of(Definition.geographic(earth(system)));
            }
            return system.keyword().matches(PROJECTED) ? projected(system) : Optional.empty();
        } catch (NumberFormatException | NoSuchElementException notUnderstood) {
            return Optional.empty();
        }
    }

    private static Optional<Definition> projected(WktNode system) {
        WktNode conversion = system.child("CONVERSION").orElse(system);
        String name = Parameters.plain(
                conversion.child("PROJECTION|METHOD").orElseThrow().word(0));
        if (name.matches("popularvisualisationpseudomercator|mercatorauxiliarysphere")) {
            return Definition.parse(Epsg.proj(3857));
        }
        double metres = factor(system, LENGTH_UNIT, factor(system.child("AXIS").orElse(system), LENGTH_UNIT, 1));
        double radians = factor(
                system.child(GEOGRAPHIC).orElse(system),
                "ANGLEUNIT|" + (system.keyword().equals("PROJCS") ? "UNIT" : ""),
                Math.toRadians(1));
        Map<String, Double> arguments = new HashMap<>();
        conversion.all("PARAMETER").forEach(parameter -> {
            String key = Parameters.key(parameter.word(0)).orElseThrow();
            double unit = key.equals("k")
                    ? 1
                    : Parameters.isLength(key)
                            ? factor(parameter, LENGTH_UNIT, metres)
                            : degrees(factor(parameter, ANGLE_UNIT, radians));
            arguments.put(key, parameter.number(1) * unit);
        });
        return Method.named(name)
                .map(method -> method.define(arguments, earth(system), metres))
                .map(read -> name.endsWith("sweepx")
                        ? new Definition(read.projection(), read.values(), read.earth(), metres, Map.of("sweep", "x"))
                        : read);
    }

    private static Earth earth(WktNode system) {
        WktNode figure = system.find("SPHEROID|ELLIPSOID").orElseThrow();
        double meridian = system.find("PRIMEM(ERIDIAN)?")
                .map(node -> node.number(1) * degrees(factor(node, ANGLE_UNIT, Math.toRadians(1))))
                .orElse(0.0);
        String datum = Parameters.plain(
                system.find("DATUM|ENSEMBLE").map(node -> node.word(0)).orElse(""));
        List<Double> shift = system.find("TOWGS84")
                .map(node -> node.words().stream().map(Double::valueOf).toList())
                .orElse(
                        datum.matches("d?(wgs|worldgeodeticsystem)(19)?84(ensemble)?")
                                ? Earth.WGS84.toWgs84()
                                : List.of());
        return new Earth(figure.number(1) * factor(figure, LENGTH_UNIT, 1), figure.number(2), meridian, shift);
    }

    private static double factor(WktNode node, String units, double otherwise) {
        return node.child(units).map(unit -> unit.number(1)).orElse(otherwise);
    }

    /** WKT spells a degree with 15 digits, which must not disturb round angles. */
    private static double degrees(double radians) {
        double degrees = Math.toDegrees(radians);
        return Math.abs(degrees - 1) < 1e-8 ? 1 : degrees;
    }
}

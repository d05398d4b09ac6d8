package io.tilefuse.geometry.crs;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads WKT 1, in GDAL's and Esri's dialects, and WKT 2. */
final class WktReader {
    private static final String PROJECTED = "PROJCS|PROJ(ECTED)?CRS";
    private static final String GEOGRAPHIC = "GEOGCS|GEOG(RAPHIC)?CRS|GEOD(ETIC)?CRS";
    private static final String BASE = "GEOGCS|BASEGEO[GD]CRS";
    private static final String ANGLE_UNIT = "(ANGLE)?UNIT";
    private static final String LENGTH_UNIT = "(LENGTH)?UNIT";
    private static final double DEGREE = Math.toRadians(1);

    private final WktNode root;

    /** The part of a compound or bound system that says what x and y are. */
    private final WktNode system;

    private WktReader(WktNode root, WktNode system) {
        this.root = root;
        this.system = system;
    }

    /** Empty if the text is not the WKT of a system with an x and a y. */
    static Optional<WktReader> of(String text) {
        return WktNode.parse(text)
                .flatMap(root -> root.find(PROJECTED + "|" + GEOGRAPHIC + "|DERIVEDPROJCRS|LOCAL_CS|ENG(INEERING)?CRS")
                        .map(system -> new WktReader(root, system)));
    }

    String name() {
        return system.word(0);
    }

    /** Such as {@code EPSG:4326}. */
    Optional<String> code() {
        return code(system);
    }

    private static Optional<String> code(WktNode node) {
        return node.all("AUTHORITY|ID")
                .map(id -> id.word(0).toUpperCase(Locale.ROOT) + ":" + id.word(1))
                .filter(code -> code.matches("(EPSG|ESRI):\\d{1,9}"))
                .findFirst();
    }

    /** Throws an IllegalArgumentException if any part is not understood, since leaving one out would move the map. */
    CrsDefinition definition() {
        try {
            Optional<WktNode> extension = system.all("EXTENSION")
                    .filter(node -> node.word(0).equals("PROJ4"))
                    .findFirst();
            if (extension.isPresent()) {
                CrsDefinition given =
                        CrsDefinition.parse(extension.get().word(1)).orElseThrow();
                return given.earth().matches(earth()) && !earth().datum().isEmpty() ? given.on(earth()) : given;
            }
            if (system.keyword().matches(PROJECTED)) {
                return projected();
            }
            if (!system.keyword().matches(GEOGRAPHIC)
                    || system.child("CS")
                            .filter(cs -> cs.word(0).equalsIgnoreCase("Cartesian"))
                            .isPresent()) {
                throw new IllegalArgumentException("it is neither geographic nor a projection");
            }
            CrsDefinition read = system.child("DERIVINGCONVERSION")
                    .map(this::rotated)
                    .orElseGet(() -> CrsDefinition.geographic(earth()));
            double unit = degrees(unit(ANGLE_UNIT, DEGREE));
            return unit == 1
                    ? read
                    : read.flagged("angles", Math.abs(unit - 0.9) < 1e-6 ? CrsDefinition.GRAD : "other");
        } catch (NumberFormatException | NoSuchElementException incomplete) {
            throw new IllegalArgumentException("its WKT lacks a part, or has one that is not understood");
        }
    }

    private CrsDefinition rotated(WktNode conversion) {
        String method = conversion.child("METHOD").orElseThrow().word(0);
        Map<String, Double> given = new HashMap<>();
        conversion
                .all("PARAMETER")
                .forEach(each -> given.put(
                        ParameterNames.plain(each.word(0).replaceFirst("\\(.*", "")),
                        each.number(1) * degrees(factor(each, ANGLE_UNIT, DEGREE))));
        if (method.equals("Pole rotation (netCDF CF convention)")) {
            return CrsDefinition.rotated(
                    get(given, "gridnorthpolelongitude") + 180,
                    get(given, "gridnorthpolelatitude"),
                    given.getOrDefault("northpolegridlongitude", 0.0),
                    earth());
        }
        if (method.equals("Pole rotation (GRIB convention)")) {
            return CrsDefinition.rotated(
                    get(given, "longitudeofthesouthernpole"),
                    -get(given, "latitudeofthesouthernpole"),
                    -given.getOrDefault("axisrotation", 0.0),
                    earth());
        }
        if (method.matches("PROJ ob_tran o_proj=(long?lat|latlong?)")) {
            return CrsDefinition.rotated(
                    given.getOrDefault("lon0", 0.0), get(given, "olatp"), given.getOrDefault("olonp", 0.0), earth());
        }
        throw new IllegalArgumentException("its method " + method + " is not supported");
    }

    private static double get(Map<String, Double> values, String key) {
        return Optional.ofNullable(values.get(key)).orElseThrow();
    }

    private CrsDefinition projected() {
        WktNode conversion = system.child("CONVERSION").orElse(system);
        String name = conversion.child("PROJECTION|METHOD").orElseThrow().word(0);
        double metres = unit(LENGTH_UNIT, 1);
        double radians =
                factor(system.child("GEOGCS").orElse(system), "ANGLEUNIT|" + (isFirstVersion() ? "UNIT" : ""), DEGREE);
        Map<String, Double> arguments = new HashMap<>();
        conversion.all("PARAMETER").forEach(parameter -> {
            String key = ParameterNames.key(parameter.word(0)).orElse(ParameterNames.plain(parameter.word(0)));
            double unit = key.equals("k") || key.endsWith("scale")
                    ? 1
                    : ParameterNames.isLength(key)
                            ? factor(parameter, LENGTH_UNIT, metres)
                            : degrees(factor(parameter, ANGLE_UNIT, radians));
            arguments.put(key, parameter.number(1) * unit);
        });
        return WktMethods.define(name, arguments, earth(), metres, directions(), isEsri());
    }

    /** The first letters of the directions in which x and y grow, or empty if they are not given. */
    private String directions() {
        return system.all("AXIS")
                .limit(2)
                .map(axis -> axis.word(1).toLowerCase(Locale.ROOT).replaceFirst("(?<=.).*", ""))
                .collect(Collectors.joining());
    }

    private boolean isFirstVersion() {
        return system.keyword().endsWith("CS");
    }

    private boolean isEsri() {
        return isFirstVersion()
                && (system.find("GEOGCS").orElseThrow().word(0).startsWith("GCS_")
                        || system.find("DATUM").orElseThrow().word(0).startsWith("D_"));
    }

    private double unit(String keywords, double otherwise) {
        return factor(system, keywords, factor(system.child("AXIS").orElse(system), keywords, otherwise));
    }

    private Earth earth() {
        WktNode figure = system.find("SPHEROID|ELLIPSOID").orElseThrow();
        WktNode base = system.child(BASE).orElse(system);
        // WKT 1 was meant to give it in the system's unit, but GDAL and Esri write degrees.
        double meridian = system.find("PRIMEM(ERIDIAN)?")
                .map(node -> node.number(1)
                        * degrees(
                                factor(node, ANGLE_UNIT, isFirstVersion() ? DEGREE : factor(base, ANGLE_UNIT, DEGREE))))
                .orElse(0.0);
        Optional<Earth> registered = code(base)
                .flatMap(CrsRegistry::earth)
                .or(() -> system.find("DATUM|ENSEMBLE|GEODETICDATUM|TRF")
                        .flatMap(node -> CrsRegistry.datum(node.word(0))));
        return Earth.of(figure.number(1) * factor(figure, LENGTH_UNIT, 1), figure.number(2), meridian)
                .within(registered)
                .shifted(system.find("TOWGS84")
                        .map(node -> node.words().stream().map(Double::valueOf).toList())
                        .orElseGet(this::boundShift));
    }

    /** That of a system that WKT 2 binds to WGS 84. */
    private List<Double> boundShift() {
        Optional<WktNode> shift = root.find("BOUNDCRS")
                .filter(bound -> bound.child("SOURCECRS")
                        .flatMap(source -> source.find(system.keyword()))
                        .isPresent())
                .flatMap(bound -> bound.child("ABRIDGEDTRANSFORMATION"));
        if (shift.isEmpty()) {
            return List.of();
        }
        String method =
                ParameterNames.plain(shift.get().child("METHOD").orElseThrow().word(0));
        if (!method.matches("(geocentrictranslations|positionvector|coordinateframe).*")) {
            throw new IllegalArgumentException("its datum shift needs a grid");
        }
        Double[] helmert = DatumShift.NONE.toArray(Double[]::new);
        shift.get().all("PARAMETER").forEach(parameter -> {
            String name = ParameterNames.plain(parameter.word(0));
            double value = parameter.number(1);
            if (name.matches("[xyz]axistranslation")) {
                helmert[name.charAt(0) - 'x'] = value;
            } else if (name.matches("[xyz]axisrotation")) {
                helmert[3 + name.charAt(0) - 'x'] = method.startsWith("coordinateframe") ? -value : value;
            } else if (name.equals("scaledifference")) {
                helmert[6] = (value - 1) * 1e6;
            } else {
                throw new IllegalArgumentException("its datum shift has the parameter " + parameter.word(0));
            }
        });
        return List.of(helmert);
    }

    private static double factor(WktNode node, String units, double otherwise) {
        return node.child(units).map(unit -> unit.number(1)).orElse(otherwise);
    }

    /** WKT spells a degree with 15 digits or fewer, which must not disturb round angles. */
    private static double degrees(double radians) {
        double degrees = Math.toDegrees(radians);
        return Math.abs(degrees - 1) < 1e-6 ? 1 : degrees;
    }
}

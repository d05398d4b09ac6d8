package io.tilefuse.geometry.crs;

import static io.tilefuse.geometry.crs.CrsDefinition.spell;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes WKT 1 as GDAL does. What that has no words for goes into GDAL's extension, as a PROJ string. */
final class WktWriter {
    private static final String UNKNOWN = "unknown";
    private static final String FOREIGN = "CF grid mapping";
    private static final String METRE = "UNIT[\"metre\",1]";

    private WktWriter() {}

    /** @param code that of the system, such as {@code EPSG:32633}, or empty */
    static String write(CrsDefinition system, String code) {
        if (system.isGeographic()) {
            return geographic(system.earth(), system.flags().containsKey("angles"));
        }
        if (system.isAngular() && system.flags().size() == 1 && !hasOwnShift(system.earth())) {
            return rotated(system);
        }
        String name = code.isEmpty()
                ? UNKNOWN
                : CrsRegistry.system(code).map(CrsRegistry.CodedSystem::name).orElse(UNKNOWN);
        String unit = system.metres() == 1 ? METRE : "UNIT[\"unknown\"," + spell(system.metres()) + "]";
        return "PROJCS[%s,%s,%s%s]"
                .formatted(quoted(name), geographic(system.earth(), false), projection(system, unit), authority(code));
    }

    private static String projection(CrsDefinition system, String unit) {
        boolean classic = system.projection().equals("krovak") && system.flags().equals(Map.of("axis", "swu"));
        Optional<ProjectionMethod> method =
                classic ? Optional.of(ProjectionMethod.KROVAK) : ProjectionMethod.of(system);
        String spelled = method.map(each ->
                        "PROJECTION[%s],%s,%s".formatted(quoted(each.wktName()), parameters(each, system), unit))
                .orElse("PROJECTION[\"custom_proj4\"]," + unit);
        if (method.isEmpty()) {
            return spelled + ",EXTENSION[\"PROJ4\"," + quoted(system.toString()) + "]";
        }
        return method.get() == ProjectionMethod.KROVAK
                ? spelled.replace(unit, "PARAMETER[\"pseudo_standard_parallel_1\",78.5]," + unit)
                        + (classic
                                ? ",AXIS[\"Southing\",SOUTH],AXIS[\"Westing\",WEST]"
                                : ",AXIS[\"Easting\",EAST],AXIS[\"Northing\",NORTH]")
                : spelled;
    }

    /** WKT 1 has no words for a displaced pole, so this is WKT 2. */
    private static String rotated(CrsDefinition system) {
        String degree = "ANGLEUNIT[\"degree\",0.0174532925199433]";
        String parameter = "PARAMETER[\"%s (netCDF CF convention)\",%s," + degree + "]";
        Earth earth = system.earth();
        return String.join(
                ",",
                "GEOGCRS[\"Rotated pole\",BASEGEOGCRS[\"unknown\",DATUM["
                        + quoted(known(earth).map(CrsRegistry.Geodetic::datum).orElse(UNKNOWN)),
                "ELLIPSOID[\"unknown\",%s,%s]]".formatted(spell(earth.semiMajor()), spell(earth.inverseFlattening())),
                "PRIMEM[%s,%s,%s]]".formatted(meridianName(earth), spell(earth.primeMeridian()), degree),
                "DERIVINGCONVERSION[\"Pole rotation\",METHOD[\"Pole rotation (netCDF CF convention)\"]",
                parameter.formatted("Grid north pole latitude", spell(system.get("o_lat_p"))),
                parameter.formatted("Grid north pole longitude", spell(system.get("lon_0") - 180)),
                parameter.formatted("North pole grid longitude", spell(system.get("o_lon_p"))) + "]",
                "CS[ellipsoidal,2],AXIS[\"longitude\",east],AXIS[\"latitude\",north]",
                degree + "]");
    }

    private static Optional<CrsRegistry.Geodetic> known(Earth earth) {
        return CrsRegistry.geodetic(earth.isWgs84() ? Earth.WGS84.datum() : earth.datum());
    }

    private static boolean hasOwnShift(Earth earth) {
        return earth.datum().isEmpty() && !earth.toWgs84().isEmpty() && !earth.isWgs84();
    }

    private static String meridianName(Earth earth) {
        // A registered system with another meridian is named as "NTF (Paris)" is.
        return quoted(
                earth.primeMeridian() == 0
                        ? "Greenwich"
                        : known(earth)
                                .map(each -> each.name().replaceFirst(".*\\((.*)\\).*", "$1"))
                                .orElse(UNKNOWN));
    }

    /** Holds the name and the numbers of a CF grid mapping that is not understood. */
    static String foreign(String name, Map<String, List<Double>> numbers, Earth earth) {
        StringBuilder parameters = new StringBuilder();
        numbers.forEach((key, values) -> parameters.append(
                values.isEmpty()
                        ? ""
                        : values.stream()
                                .map(CrsDefinition::spell)
                                .collect(Collectors.joining(",", "PARAMETER[" + quoted(key) + ",", "],"))));
        return "PROJCS[%s,%s,PROJECTION[%s],%s%s]"
                .formatted(quoted(name), geographic(earth, false), quoted(FOREIGN + " " + name), parameters, METRE);
    }

    static boolean isForeign(WktNode system) {
        return system.child("PROJECTION")
                .filter(node -> node.word(0).startsWith(FOREIGN))
                .isPresent();
    }

    private static String geographic(Earth earth, boolean inGrads) {
        Optional<CrsRegistry.Geodetic> known = known(earth);
        boolean whole = known.filter(each -> each.earth().primeMeridian() == earth.primeMeridian())
                .isPresent();
        return "GEOGCS[%s,DATUM[%s,SPHEROID[%s,%s,%s]%s],PRIMEM[%s,%s],%s%s]"
                .formatted(
                        quoted(known.map(CrsRegistry.Geodetic::name).orElse(UNKNOWN)),
                        quoted(
                                earth.isWgs84()
                                        ? "WGS_1984"
                                        : known.map(CrsRegistry.Geodetic::datum).orElse(UNKNOWN)),
                        quoted(known.map(CrsRegistry.Geodetic::ellipsoid).orElse(UNKNOWN)),
                        spell(earth.semiMajor()),
                        spell(earth.inverseFlattening()),
                        hasOwnShift(earth) ? ",TOWGS84[" + earth.shiftText() + "]" : "",
                        meridianName(earth),
                        spell(earth.primeMeridian()),
                        inGrads ? "UNIT[\"grad\",0.015707963267949]" : "UNIT[\"degree\",0.0174532925199433]",
                        whole ? authority(known.orElseThrow().earth().datum()) : "");
    }

    private static String authority(String code) {
        return code.isEmpty() ? "" : ",AUTHORITY[\"" + code.replace(":", "\",\"") + "\"]";
    }

    private static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    private static String parameters(ProjectionMethod method, CrsDefinition system) {
        return method.arguments(system).entrySet().stream()
                .map(each -> "PARAMETER[\"%s\",%s]"
                        .formatted(
                                name(method, each.getKey()),
                                spell(each.getValue()
                                        / (ParameterNames.isLength(each.getKey()) ? system.metres() : 1))))
                .collect(Collectors.joining(","));
    }

    private static String name(ProjectionMethod method, String key) {
        boolean centred = switch (method) {
            case ALBERS,
                    EQUIDISTANT_CONE,
                    EQUAL_AREA_AZIMUTHAL,
                    EQUIDISTANT_AZIMUTHAL,
                    MILLER,
                    ROBINSON,
                    SINUSOIDAL,
                    KROVAK,
                    HOTINE,
                    OBLIQUE_MERCATOR -> true;
            default -> false;
        };
        return switch (key) {
            case "lat_0" -> centred ? "latitude_of_center" : "latitude_of_origin";
            case "lon_0", "lonc" -> centred ? "longitude_of_center" : "central_meridian";
            case "lat_1", "lat_ts" -> "standard_parallel_1";
            case "lat_2" -> "standard_parallel_2";
            case "k" -> "scale_factor";
            case "x_0" -> "false_easting";
            case "y_0" -> "false_northing";
            case "alpha" -> "azimuth";
            case "gamma" -> "rectified_grid_angle";
            case "h_0" -> "projection_plane_origin_height";
            case "h" -> "satellite_height";
            default -> throw new IllegalArgumentException(key);
        };
    }
}

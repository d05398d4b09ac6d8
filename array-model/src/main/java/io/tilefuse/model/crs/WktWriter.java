package io.tilefuse.model.crs;

import static io.tilefuse.model.crs.Definition.spell;

import java.util.stream.Collectors;

/** Writes WKT 1 as GDAL does. What that has no words for goes into GDAL's extension, as a PROJ string. */
final class WktWriter {
    private WktWriter() {}

    static String write(Definition system) {
        String base = geographic(system.earth());
        if (system.isGeographic()) {
            return base;
        }
        String unit = system.metres() == 1 ? "UNIT[\"metre\",1]" : "UNIT[\"unknown\"," + spell(system.metres()) + "]";
        String rest = Method.of(system)
                .map(method -> "PROJECTION[\"%s\"],%s,%s".formatted(method.wktName(), parameters(method, system), unit))
                .orElseGet(() -> "PROJECTION[\"custom_proj4\"],%s,EXTENSION[\"PROJ4\",\"%s\"]"
                        .formatted(unit, system.toString().replace("\"", "\"\"")));
        return "PROJCS[\"unknown\",%s,%s]".formatted(base, rest);
    }

    private static String geographic(Earth earth) {
        boolean wgs84 = earth.isWgs84();
        return "GEOGCS[\"%1$s\",DATUM[\"%2$s\",SPHEROID[\"%1$s\",%3$s,%4$s]%5$s],PRIMEM[\"%6$s\",%7$s],UNIT[\"degree\",0.0174532925199433]]"
                .formatted(
                        wgs84 ? "WGS 84" : "unknown",
                        wgs84 ? "WGS_1984" : "unknown",
                        spell(earth.semiMajor()),
                        spell(earth.inverseFlattening()),
                        wgs84 || earth.toWgs84().isEmpty() ? "" : ",TOWGS84[" + earth.shiftText() + "]",
                        earth.primeMeridian() == 0 ? "Greenwich" : "unknown",
                        spell(earth.primeMeridian()));
    }

    private static String parameters(Method method, Definition system) {
        return method.arguments(system).entrySet().stream()
                .map(each -> "PARAMETER[\"%s\",%s]"
                        .formatted(
                                name(method, each.getKey()),
                                spell(each.getValue() / (Parameters.isLength(each.getKey()) ? system.metres() : 1))))
                .collect(Collectors.joining(","));
    }

    private static String name(Method method, String key) {
        boolean centred = switch (method) {
            case ALBERS,
                    EQUIDISTANT_CONE,
                    EQUAL_AREA_AZIMUTHAL,
                    EQUIDISTANT_AZIMUTHAL,
                    MILLER,
                    ROBINSON,
                    SINUSOIDAL,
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
            case "h" -> "satellite_height";
            default -> throw new IllegalArgumentException(key);
        };
    }
}

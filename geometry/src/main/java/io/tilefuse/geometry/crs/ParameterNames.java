package io.tilefuse.geometry.crs;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The names that WKT 1, WKT 2 and CF have for PROJ's parameters. */
final class ParameterNames {
    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("lat_0", "latitudeof(natural|false|projection)?(origin|center|centre)"),
            Map.entry(
                    "lon_0",
                    "(longitudeof)?centralmeridian|longitudeof(natural|false|projection)?(origin|center|centre)|straightverticallongitudefrompole"),
            Map.entry("lat_1", "standardparallel1?|latitudeof(1st)?standardparallel"),
            Map.entry("lat_2", "standardparallel2|latitudeof2ndstandardparallel"),
            Map.entry("k", "scalefactor.*|ellipsoidscalingfactor"),
            Map.entry("x_0", "falseeasting|eastingat.*"),
            Map.entry("y_0", "falsenorthing|northingat.*"),
            Map.entry("alpha", "azimuth.*|colatitudeofconeaxis"),
            Map.entry("gamma", "rectifiedgridangle|anglefromrectifiedtoskewgrid"),
            Map.entry("h", "(satellite)?height|perspectivepointheight"),
            Map.entry("h_0", "projectionplaneoriginheight"));

    private ParameterNames() {}

    /** PROJ's name for a parameter. */
    static Optional<String> key(String name) {
        String plain = plain(name);
        return NAMES.entrySet().stream()
                .filter(entry -> plain.matches(entry.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    static boolean isLength(String key) {
        return key.equals("x_0") || key.equals("y_0") || key.equals("h") || key.equals("h_0");
    }

    /** A name without case or punctuation. */
    static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }
}

package io.tilefuse.model.crs;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The names that WKT 1, WKT 2 and CF have for PROJ's parameters. */
final class Parameters {
    private static final Map<String, String> NAMES = Map.of(
            "lat_0", "latitudeof(natural|false|projection)?(origin|center|centre)",
            "lon_0",
                    "(longitudeof)?centralmeridian|longitudeof(natural|false|projection)?(origin|center|centre)|straightverticallongitudefrompole",
            "lat_1", "standardparallel1?|latitudeof(1st)?standardparallel",
            "lat_2", "standardparallel2|latitudeof2ndstandardparallel",
            "k", "scalefactor.*",
            "x_0", "falseeasting|eastingat.*",
            "y_0", "falsenorthing|northingat.*",
            "alpha", "azimuth.*",
            "gamma", "rectifiedgridangle|anglefromrectifiedtoskewgrid",
            "h", "satelliteheight|perspectivepointheight");

    private Parameters() {}

    /** PROJ's name for a parameter. */
    static Optional<String> key(String name) {
        return NAMES.entrySet().stream()
                .filter(entry -> plain(name).matches(entry.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    static boolean isLength(String key) {
        return key.matches("[xy]_0|h");
    }

    /** A name without case or punctuation. */
    static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }
}

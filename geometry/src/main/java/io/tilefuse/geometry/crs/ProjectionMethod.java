package io.tilefuse.geometry.crs;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The projections that have a name in WKT 1, and what CF and GeoTIFF call them. */
public enum ProjectionMethod {
    TRANSVERSE_MERCATOR(
            "tmerc",
            "Transverse_Mercator",
            "gausskruger|transversemercator(complex|3d)",
            "transverse_mercator",
            1,
            "lat_0 lon_0 k"),
    SOUTH_ORIENTED(
            "tmerc",
            "Transverse_Mercator_South_Orientated",
            "transversemercatorsouthoriented",
            "",
            27,
            "lat_0 lon_0 k"),
    MERCATOR("merc", "Mercator_1SP", "mercator|mercatorvarianta", "mercator", 7, "lon_0 k"),
    SECANT_MERCATOR("merc", "Mercator_2SP", "mercatorvariantb", "mercator", 7, "lat_ts lon_0"),
    TANGENT_CONE("lcc", "Lambert_Conformal_Conic_1SP", "lambertconicconformal1sp", "", 9, "lat_0 lon_0 k"),
    SECANT_CONE(
            "lcc",
            "Lambert_Conformal_Conic_2SP",
            "lambertconformalconic|lambertconicconformal2sp(michigan)?",
            "lambert_conformal_conic",
            8,
            "lat_1 lat_2 lat_0 lon_0"),
    ALBERS(
            "aea",
            "Albers_Conic_Equal_Area",
            "albers|albersequalarea",
            "albers_conical_equal_area",
            11,
            "lat_1 lat_2 lat_0 lon_0"),
    EQUIDISTANT_CONE("eqdc", "Equidistant_Conic", "", "", 13, "lat_1 lat_2 lat_0 lon_0"),
    EQUAL_AREA_AZIMUTHAL(
            "laea",
            "Lambert_Azimuthal_Equal_Area",
            "lambertazimuthalequalareaspherical",
            "lambert_azimuthal_equal_area",
            10,
            "lat_0 lon_0"),
    EQUIDISTANT_AZIMUTHAL(
            "aeqd",
            "Azimuthal_Equidistant",
            "modifiedazimuthalequidistant",
            "azimuthal_equidistant",
            12,
            "lat_0 lon_0"),
    POLAR_STEREOGRAPHIC(
            "stere",
            "Polar_Stereographic",
            "polarstereographicvariant[ab]|stereographic(north|south)pole",
            "polar_stereographic",
            15,
            "lat_0 lon_0 k"),
    STEREOGRAPHIC("stere", "Stereographic", "", "stereographic", 14, "lat_0 lon_0 k"),
    OBLIQUE_STEREOGRAPHIC("sterea", "Oblique_Stereographic", "doublestereographic", "", 16, "lat_0 lon_0 k"),
    EQUIRECTANGULAR(
            "eqc", "Equirectangular", "equidistantcylindrical(spherical)?|platecarree", "", 17, "lat_ts lat_0 lon_0"),
    EQUAL_AREA_CYLINDER(
            "cea",
            "Cylindrical_Equal_Area",
            "lambertcylindricalequalarea(spherical)?|behrmann",
            "lambert_cylindrical_equal_area",
            28,
            "lat_ts lon_0"),
    CASSINI("cass", "Cassini_Soldner", "cassini", "", 18, "lat_0 lon_0"),
    GNOMONIC("gnom", "Gnomonic", "", "", 19, "lat_0 lon_0"),
    MILLER("mill", "Miller_Cylindrical", "", "", 20, "lon_0"),
    ORTHOGRAPHIC("ortho", "Orthographic", "", "orthographic", 21, "lat_0 lon_0"),
    POLYCONIC("poly", "Polyconic", "americanpolyconic", "", 22, "lat_0 lon_0"),
    ROBINSON("robin", "Robinson", "", "", 23, "lon_0"),
    SINUSOIDAL("sinu", "Sinusoidal", "", "sinusoidal", 24, "lon_0"),
    VAN_DER_GRINTEN("vandg", "VanDerGrinten", "vandergrinteni", "", 25, "lon_0"),
    NEW_ZEALAND("nzmg", "New_Zealand_Map_Grid", "", "", 26, "lat_0 lon_0"),
    MOLLWEIDE("moll", "Mollweide", "", "", 0, "lon_0"),
    ECKERT_FOUR("eck4", "Eckert_IV", "", "", 0, "lon_0"),
    EQUAL_EARTH("eqearth", "Equal_Earth", "", "", 0, "lon_0"),
    HOMOLOSINE("igh", "Interrupted_Goode_Homolosine", "", "", 0, "lon_0"),
    WEB_MERCATOR("webmerc", "Popular_Visualisation_Pseudo_Mercator", "mercatorauxiliarysphere", "", 0, "lon_0"),
    KROVAK("krovak", "Krovak", "krovaknorthorientated", "", 0, "lat_0 lon_0 alpha k"),
    COLOMBIA_URBAN("col_urban", "Colombia_Urban", "", "", 0, "lat_0 lon_0 h_0"),
    OBLIQUE_MERCATOR(
            "omerc",
            "Hotine_Oblique_Mercator_Azimuth_Center",
            "hotineobliquemercatorvariantb|rectifiedskeworthomorphiccenter",
            "oblique_mercator",
            9815,
            "lat_0 lonc alpha gamma k"),
    HOTINE(
            "omerc",
            "Hotine_Oblique_Mercator",
            "hotineobliquemercator(varianta|azimuthnaturalorigin)|rectifiedskeworthomorphicnaturalorigin",
            "",
            3,
            "lat_0 lonc alpha gamma k"),
    GEOSTATIONARY("geos", "Geostationary_Satellite", "geostationarysatellitesweep[xy]", "geostationary", 0, "lon_0 h");

    private final String projection;
    private final String wktName;
    /** A pattern for its other names in WKT, without case or punctuation. */
    private final String otherNames;

    private final String cfName;
    private final int geoTiffCode;
    private final String parameters;

    ProjectionMethod(
            String projection, String wktName, String otherNames, String cfName, int geoTiffCode, String parameters) {
        this.projection = projection;
        this.wktName = wktName;
        this.otherNames = otherNames;
        this.cfName = cfName;
        this.geoTiffCode = geoTiffCode;
        this.parameters = parameters;
    }

    /** The method that says all of a definition, if there is one. */
    public static Optional<ProjectionMethod> of(CrsDefinition system) {
        Optional<ProjectionMethod> method = switch (system.projection()) {
            case "merc" -> Optional.of(system.get("lat_ts") == 0 ? MERCATOR : SECANT_MERCATOR);
            case "lcc" -> Optional.of(system.get("k") == 1 ? SECANT_CONE : TANGENT_CONE);
            case "stere" -> Optional.of(Math.abs(system.get("lat_0")) == 90 ? POLAR_STEREOGRAPHIC : STEREOGRAPHIC);
            case "tmerc" -> Optional.of(system.flags().isEmpty() ? TRANSVERSE_MERCATOR : SOUTH_ORIENTED);
            case "somerc" -> Optional.of(OBLIQUE_MERCATOR);
            case "omerc" -> Optional.of(system.flags().isEmpty() ? OBLIQUE_MERCATOR : HOTINE);
            default -> find(each -> each.projection.equals(system.projection()));
        };
        return method.filter(each -> each.define(each.arguments(system), system.earth(), system.metres())
                .matches(system));
    }

    /** By any of its names in WKT or CF. */
    static Optional<ProjectionMethod> named(String name) {
        String plain = ParameterNames.plain(name);
        return find(each -> !plain.isEmpty()
                && (plain.equals(ParameterNames.plain(each.wktName))
                        || plain.matches(each.otherNames)
                        || name.equals(each.cfName)));
    }

    public static Optional<ProjectionMethod> ofGeoTiffCode(int code) {
        return find(each -> code != 0 && each.geoTiffCode == code);
    }

    private static Optional<ProjectionMethod> find(Predicate<ProjectionMethod> test) {
        return Stream.of(values()).filter(test).findFirst();
    }

    /** WKT 1 and GeoTIFF give a polar projection's latitude of true scale in the place of its origin. */
    public CrsDefinition define(Map<String, Double> arguments, Earth earth, double metres) {
        Map<String, Double> values = new HashMap<>(arguments);
        if (projection.matches("merc|cea|eqc|stere")) {
            CrsDefinition.rename(values, "lat_1", "lat_ts");
        }
        if (this == POLAR_STEREOGRAPHIC) {
            if (Math.abs(values.getOrDefault("lat_0", 90.0)) != 90) {
                values.putIfAbsent("lat_ts", values.remove("lat_0"));
            }
            values.putIfAbsent("lat_0", Math.copySign(90, values.getOrDefault("lat_ts", 1.0)));
        } else if (this == MERCATOR && values.getOrDefault("lat_0", 0.0) != 0 && values.getOrDefault("k", 1.0) == 1) {
            values.putIfAbsent("lat_ts", values.remove("lat_0"));
        } else if (this == SOUTH_ORIENTED) {
            // Its false origin is added after the axes are turned.
            values.replaceAll((key, value) -> ParameterNames.isLength(key) ? 0 - value : value);
            return new CrsDefinition(projection, values, earth, metres, Map.of("axis", "wsu"));
        } else if (this == TANGENT_CONE) {
            values.putIfAbsent("lat_1", values.getOrDefault("lat_0", 0.0));
        }
        return new CrsDefinition(projection, values, earth, metres, this == HOTINE ? Map.of("no_uoff", "") : Map.of());
    }

    /** The reverse of {@link #define}, in the usual order and under PROJ's names. */
    public Map<String, Double> arguments(CrsDefinition system) {
        Map<String, Double> arguments = new LinkedHashMap<>();
        Stream.of((parameters + " x_0 y_0").split(" ")).forEach(key -> arguments.put(key, system.get(key)));
        if (this == POLAR_STEREOGRAPHIC && system.values().containsKey("lat_ts")) {
            arguments.put("lat_0", system.get("lat_ts"));
        }
        if (system.projection().equals("somerc")) {
            arguments.putAll(Map.of("lonc", system.get("lon_0"), "alpha", 90.0, "gamma", 90.0));
        }
        return arguments;
    }

    String wktName() {
        return wktName;
    }

    /** Empty if CF lacks it. */
    String cfName() {
        return cfName;
    }

    /** 0 if GeoTIFF lacks it. */
    public int geoTiffCode() {
        return geoTiffCode;
    }
}

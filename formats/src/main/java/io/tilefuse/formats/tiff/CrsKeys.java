package io.tilefuse.formats.tiff;

import io.tilefuse.geometry.crs.CrsDefinition;
import io.tilefuse.geometry.crs.CrsRegistry;
import io.tilefuse.geometry.crs.Earth;
import io.tilefuse.geometry.crs.ProjectionMethod;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Crs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A reference system as GeoTIFF's keys: by its EPSG code, else by its parameters, else as WKT in a citation. */
final class CrsKeys {
    private static final int PROJECTED_MODEL = 1;
    private static final int GEOGRAPHIC_MODEL = 2;

    private static final int GEOGRAPHIC_TYPE = 2048;
    private static final int DATUM = 2050;
    private static final int GEOGRAPHIC_LINEAR_UNITS = 2052;
    private static final int ANGULAR_UNITS = 2054;
    private static final int ELLIPSOID = 2056;
    private static final int SEMI_MAJOR = 2057;
    private static final int SEMI_MINOR = 2058;
    private static final int INVERSE_FLATTENING = 2059;
    private static final int PRIME_MERIDIAN_CODE = 2051;
    private static final int PRIME_MERIDIAN = 2061;
    private static final int TO_WGS84 = 2062;
    private static final int PROJECTED_TYPE = 3072;
    private static final int PROJECTED_CITATION = 3073;
    private static final int PROJECTION = 3074;
    private static final int METHOD = 3075;
    private static final int LINEAR_UNITS = 3076;
    private static final int LINEAR_UNIT_SIZE = 3077;
    private static final int POLE_LONGITUDE = 3095;

    private static final int DEGREE = 9102;
    private static final int ANY_DEGREE = 9122;
    private static final Map<Integer, Double> METRES =
            Map.of(9001, 1.0, 9002, 0.3048, 9003, 1200 / 3937.0, 9036, 1000.0);

    /** How ArcGIS, and GDAL after it, store a system that the keys cannot express. */
    private static final String WKT_PREFIX = "ESRI PE String = ";

    /** The keys that may hold each of PROJ's parameters. Readers take any, and the first is written. */
    private static final Map<String, List<Integer>> PARAMETERS = Map.of(
            "lat_1", List.of(3078),
            "lat_2", List.of(3079),
            "lon_0", List.of(3080, 3084, 3088, POLE_LONGITUDE),
            "lat_0", List.of(3081, 3085, 3089),
            "x_0", List.of(3082, 3086, 3090),
            "y_0", List.of(3083, 3087, 3091),
            "k", List.of(3092, 3093),
            "alpha", List.of(3094),
            "gamma", List.of(3096));

    private static final Map<String, String> SYNONYMS = Map.of("lat_ts", "lat_1", "lonc", "lon_0");

    private CrsKeys() {}

    /** Empty if the keys give no system, or one that is not understood in full. */
    static Optional<Crs> read(GeoKeys keys) {
        int model = keys.code(GeoKeys.MODEL_TYPE);
        boolean geographic = model == GEOGRAPHIC_MODEL || (model == 0 && keys.code(PROJECTED_TYPE) == 0);
        int code = keys.code(geographic ? GEOGRAPHIC_TYPE : PROJECTED_TYPE);
        if (isRegistered(code)) {
            Crs crs = ReferenceSystems.ofCode(code);
            return Optional.of(geographic ? crs : inUnits(crs, keys));
        }
        return keys.texts().stream()
                .filter(text -> text.contains(WKT_PREFIX))
                .findFirst()
                .flatMap(
                        text -> ReferenceSystems.tryParse(text.substring(text.indexOf(WKT_PREFIX) + WKT_PREFIX.length())
                                .split("[|\0]", 2)[0]))
                .or(() -> earth(keys)
                        .flatMap(earth ->
                                geographic ? Optional.of(CrsDefinition.geographic(earth)) : projected(keys, earth))
                        .map(ReferenceSystems::of));
    }

    private static boolean isRegistered(int code) {
        return code > 0 && code < GeoKeys.USER_DEFINED;
    }

    /** A file may use a registered system with another unit. */
    private static Crs inUnits(Crs crs, GeoKeys keys) {
        return metres(keys)
                .flatMap(metres -> ReferenceSystems.definition(crs)
                        .filter(known -> Math.abs(known.metres() / metres - 1) > 1e-9)
                        .map(known -> known.inUnit(metres)))
                .map(ReferenceSystems::of)
                .orElse(crs);
    }

    private static Optional<Double> metres(GeoKeys keys) {
        return named(keys, LINEAR_UNITS).flatMap(CrsRegistry::metres).or(() -> keys.number(LINEAR_UNIT_SIZE));
    }

    private static Optional<String> named(GeoKeys keys, int key) {
        return isRegistered(keys.code(key)) ? Optional.of(Integer.toString(keys.code(key))) : Optional.empty();
    }

    /** Writers disagree on whether parameters follow an angular unit other than the degree, so then it is empty. */
    private static Optional<Earth> earth(GeoKeys keys) {
        if (!List.of(0, DEGREE, ANY_DEGREE).contains(keys.code(ANGULAR_UNITS))) {
            return Optional.empty();
        }
        Optional<Double> meridian =
                named(keys, PRIME_MERIDIAN_CODE).flatMap(CrsRegistry::meridian).or(() -> keys.number(PRIME_MERIDIAN));
        Optional<Earth> datum = named(keys, DATUM).flatMap(CrsRegistry::datum);
        return named(keys, GEOGRAPHIC_TYPE)
                .flatMap(code -> CrsRegistry.earth("EPSG:" + code))
                .or(() -> datum.or(() -> figure(keys))
                        .map(known -> Earth.of(
                                        known.semiMajor(),
                                        known.inverseFlattening(),
                                        meridian.orElse(known.primeMeridian()))
                                .within(datum)))
                .map(earth -> earth.shifted(keys.numbers(TO_WGS84)));
    }

    private static Optional<Earth> figure(GeoKeys keys) {
        double metres = named(keys, GEOGRAPHIC_LINEAR_UNITS)
                .flatMap(CrsRegistry::metres)
                .orElse(1.0);
        return named(keys, ELLIPSOID)
                .flatMap(CrsRegistry::ellipsoid)
                .or(() -> keys.number(SEMI_MAJOR)
                        .map(major -> Earth.of(
                                major * metres,
                                keys.number(INVERSE_FLATTENING)
                                        .orElse(Earth.inverseFlattening(
                                                major, keys.number(SEMI_MINOR).orElse(major))),
                                0)));
    }

    private static Optional<CrsDefinition> projected(GeoKeys keys, Earth earth) {
        if (metres(keys).isEmpty() && keys.code(LINEAR_UNITS) != 0) {
            return Optional.empty();
        }
        double metres = metres(keys).orElse(1.0);
        if (isRegistered(keys.code(PROJECTION)) && keys.code(METHOD) == 0) {
            return CrsRegistry.projection(keys.code(PROJECTION))
                    .map(system -> system.on(earth).inUnit(metres));
        }
        Map<String, Double> arguments = new HashMap<>();
        PARAMETERS.forEach((name, places) -> places.stream()
                .flatMap(key -> keys.number(key).stream())
                .findFirst()
                .ifPresent(value -> arguments.put(name, isLength(name) ? value * metres : value)));
        return ProjectionMethod.ofGeoTiffCode(keys.code(METHOD)).map(method -> method.define(arguments, earth, metres));
    }

    private static boolean isLength(String parameter) {
        return parameter.equals("x_0") || parameter.equals("y_0");
    }

    static GeoKeys write(Crs crs) {
        GeoKeys keys = new GeoKeys();
        Optional<CrsDefinition> definition = ReferenceSystems.definition(crs);
        boolean geographic = definition.filter(CrsDefinition::isGeographic).isPresent();
        keys.put(GeoKeys.MODEL_TYPE, geographic ? GEOGRAPHIC_MODEL : PROJECTED_MODEL);
        if (isRegistered(crs.epsg().orElse(0))) {
            return keys.put(
                    geographic ? GEOGRAPHIC_TYPE : PROJECTED_TYPE, crs.epsg().getAsInt());
        }
        Optional<ProjectionMethod> method =
                definition.flatMap(ProjectionMethod::of).filter(each -> each.geoTiffCode() != 0);
        if (definition.isEmpty() || (!ReferenceSystems.isGeographic(crs) && method.isEmpty())) {
            return keys.put(GeoKeys.MODEL_TYPE, GeoKeys.USER_DEFINED)
                    .put(PROJECTED_CITATION, WKT_PREFIX + ReferenceSystems.wkt(crs));
        }
        writeEarth(definition.get().earth(), keys);
        method.ifPresent(each -> writeProjection(each, definition.get(), keys));
        return keys;
    }

    private static void writeEarth(Earth earth, GeoKeys keys) {
        keys.put(ANGULAR_UNITS, DEGREE);
        if (earth.isWgs84()) {
            keys.put(GEOGRAPHIC_TYPE, ReferenceSystems.WGS84.epsg().getAsInt());
            return;
        }
        if (earth.datum().matches("EPSG:\\d{4}")
                && CrsRegistry.earth(earth.datum()).equals(Optional.of(earth))) {
            keys.put(GEOGRAPHIC_TYPE, Integer.parseInt(earth.datum().substring("EPSG:".length())));
            return;
        }
        Stream.of(GEOGRAPHIC_TYPE, DATUM, ELLIPSOID).forEach(key -> keys.put(key, GeoKeys.USER_DEFINED));
        keys.put(SEMI_MAJOR, List.of(earth.semiMajor())).put(PRIME_MERIDIAN, List.of(earth.primeMeridian()));
        if (earth.primeMeridian() != 0) {
            keys.put(PRIME_MERIDIAN_CODE, GeoKeys.USER_DEFINED);
        }
        if (earth.isSphere()) {
            keys.put(SEMI_MINOR, List.of(earth.semiMajor()));
        } else {
            keys.put(INVERSE_FLATTENING, List.of(earth.inverseFlattening()));
        }
        if (!earth.toWgs84().isEmpty()) {
            keys.put(TO_WGS84, earth.toWgs84());
        }
    }

    private static void writeProjection(ProjectionMethod method, CrsDefinition system, GeoKeys keys) {
        keys.put(PROJECTED_TYPE, GeoKeys.USER_DEFINED)
                .put(PROJECTION, GeoKeys.USER_DEFINED)
                .put(METHOD, method.geoTiffCode());
        METRES.entrySet().stream()
                .filter(unit -> Math.abs(unit.getValue() / system.metres() - 1) < 1e-9)
                .findFirst()
                .ifPresentOrElse(
                        unit -> keys.put(LINEAR_UNITS, unit.getKey()),
                        () -> keys.put(LINEAR_UNITS, GeoKeys.USER_DEFINED)
                                .put(LINEAR_UNIT_SIZE, List.of(system.metres())));
        method.arguments(system)
                .forEach((name, value) -> keys.put(
                        method == ProjectionMethod.POLAR_STEREOGRAPHIC && name.equals("lon_0")
                                ? POLE_LONGITUDE
                                : Objects.requireNonNull(PARAMETERS.get(SYNONYMS.getOrDefault(name, name)))
                                        .get(0),
                        List.of(isLength(name) ? value / system.metres() : value)));
    }
}

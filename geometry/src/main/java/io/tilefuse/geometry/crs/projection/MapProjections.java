package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.cos;
import static java.lang.Math.toRadians;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Makes a projection from PROJ's name for it and its parameters. */
public final class MapProjections {
    /** Files give these to projections that have no use for them, and PROJ passes them over. */
    private static final Set<String> HARMLESS = Set.of("lat_0", "lat_1", "lat_2", "lat_ts", "k");

    private final Spheroid earth;
    private final double metres;
    private final Map<String, Double> values;
    private final Map<String, String> flags;
    private final Set<String> used = new HashSet<>(HARMLESS);

    private MapProjections(Spheroid earth, double metres, Map<String, Double> values, Map<String, String> flags) {
        this.earth = earth;
        this.metres = metres;
        this.values = values;
        this.flags = flags;
    }

    /**
     * Throws an IllegalArgumentException with the reason, unless the projection and all its parameters are understood.
     *
     * @param metres in the major semi-axis
     * @param values in degrees and metres
     */
    public static MapProjection of(
            String name, Spheroid earth, double metres, Map<String, Double> values, Map<String, String> flags) {
        MapProjections maker = new MapProjections(earth, metres, values, flags);
        MapProjection projection = maker.make(name);
        Set<String> unknown = new TreeSet<>(values.keySet());
        unknown.addAll(flags.keySet());
        unknown.removeAll(maker.used);
        if (!unknown.isEmpty()) {
            throw new IllegalArgumentException("its parameter " + String.join(" and ", unknown) + " is not supported");
        }
        return projection;
    }

    private MapProjection make(String name) {
        double origin = latitude("lat_0");
        double scale = values.getOrDefault("k", 1.0);
        if (!(scale > 0)) {
            throw new IllegalArgumentException("its scale factor is not positive");
        }
        boolean secant = values.containsKey("lat_ts");
        double width = secant ? earth.parallel(latitude("lat_ts")) : scale;
        return switch (name) {
            case "longlat" -> Cylindrical.equidistant(1, 0);
            case "tmerc" -> new TransverseMercator(earth, origin, scale);
            case "merc" -> Cylindrical.mercator(earth, width);
            case "webmerc" -> Cylindrical.mercator(new Spheroid(0), 1);
            case "cea" -> Cylindrical.equalArea(earth, width);
            case "eqc" -> Cylindrical.equidistant(cos(latitude("lat_ts")), origin);
            case "mill" -> Cylindrical.miller(earth.authalicRadius());
            case "lcc" -> Conic.conformal(earth, latitude("lat_1"), latitude("lat_2"), origin, scale);
            case "aea" -> Conic.equalArea(earth, latitude("lat_1"), latitude("lat_2"), origin);
            case "eqdc" -> Conic.equidistant(earth, latitude("lat_1"), latitude("lat_2"), origin);
            case "stere" ->
                Azimuthal.stereographic(
                        earth,
                        origin,
                        secant && abs(origin) > PI / 2 - PointMath.SLACK
                                ? Azimuthal.polarScale(earth, abs(latitude("lat_ts")))
                                : scale);
            case "laea" -> Azimuthal.equalArea(earth, origin);
            case "gnom" -> {
                require(earth.e2 == 0, "the gnomonic projection is supported on a sphere only");
                yield Azimuthal.gnomonic(origin);
            }
            case "aeqd" -> new AzimuthalEquidistant(earth, origin);
            case "ortho" -> {
                require(scale == 1, "the orthographic projection is supported without a scale factor only");
                yield new Orthographic(earth, origin);
            }
            case "geos" -> new Geostationary(earth, value("h") / metres, has("sweep", "x"));
            case "sterea" -> GaussSphere.stereographic(earth, origin, scale);
            case "somerc" -> GaussSphere.swiss(earth, origin, scale);
            case "krovak" -> {
                require(abs(value("alpha") - 30.28814) < 1e-5, "its cone is not Krovak's");
                yield GaussSphere.krovak(earth, origin, scale);
            }
            case "omerc" ->
                new ObliqueMercator(
                        earth, origin, toRadians(value("alpha")), toRadians(value("gamma")), scale, has("no_uoff", ""));
            case "cass" -> new Cassini(earth, origin);
            case "poly" -> new Polyconic(earth, origin);
            case "sinu" -> PseudoCylindrical.sinusoidal(earth);
            case "moll" -> PseudoCylindrical.mollweide();
            case "eck4" -> PseudoCylindrical.eckertFour();
            case "eqearth" -> PseudoCylindrical.equalEarth(earth);
            case "robin" -> new Robinson();
            case "igh" -> new Homolosine();
            case "nzmg" -> new NewZealandGrid();
            case "col_urban" -> new ColombiaUrban(earth, origin, value("h_0") / metres);
            default -> throw new IllegalArgumentException("its projection " + name + " is not supported");
        };
    }

    private double value(String key) {
        used.add(key);
        return values.getOrDefault(key, 0.0);
    }

    private double latitude(String key) {
        require(abs(value(key)) <= 90, "its " + key + " is not a latitude");
        return toRadians(value(key));
    }

    private boolean has(String flag, String value) {
        return value.equals(flags.get(flag)) && used.add(flag);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}

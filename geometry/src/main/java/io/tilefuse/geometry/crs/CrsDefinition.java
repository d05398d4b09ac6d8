package io.tilefuse.geometry.crs;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A reference system in PROJ's terms, reduced to one spelling: a UTM zone is a transverse Mercator, and so on.
 *
 * @param projection PROJ's name for it
 * @param values its numeric parameters, in degrees and metres
 * @param metres in one unit of x and y. It is 1 where those are degrees
 * @param flags all other parameters, some with an empty value
 */
public record CrsDefinition(
        String projection, Map<String, Double> values, Earth earth, double metres, Map<String, String> flags) {
    public static final String GEOGRAPHIC = "longlat";
    static final String ROTATED = "ob_tran";
    static final String GRAD = "grad";

    private static final Set<String> IGNORED = Set.of(
            "no_defs", "wktext", "type", "vunits", "geoidgrids", "vto_meter", "title", "over", "lon_wrap", "approx");
    private static final Set<String> WORDS = Set.of("axis", "nadgrids", "sweep", "o_proj", "angles");
    private static final Pattern WORD = Pattern.compile("\\+(\\w+)(?:\\s*=\\s*(\\S*))?");
    private static final Set<String> CYLINDERS = Set.of("merc", "cea", "eqc");

    public CrsDefinition {
        Map<String, Double> usual = new TreeMap<>(values);
        rename(usual, "k_0", "k");
        if (CYLINDERS.contains(projection)) {
            // On the equator a scale factor says more.
            usual.remove("lat_ts", 0.0);
        } else if (projection.equals("omerc")) {
            rename(usual, "lon_0", "lonc");
            usual.putIfAbsent("gamma", usual.getOrDefault("alpha", 0.0));
            if (flags.isEmpty() && isRightAngle(usual.get("alpha")) && isRightAngle(usual.get("gamma"))) {
                projection = "somerc";
                rename(usual, "lonc", "lon_0");
                usual.keySet().removeAll(Set.of("alpha", "gamma"));
            }
        } else if (projection.equals("krovak")) {
            usual.putIfAbsent("lat_0", 49.5);
            usual.putIfAbsent("lon_0", 24.8333333333333 - earth.primeMeridian());
            usual.putIfAbsent("alpha", 30.2881397527778);
            usual.putIfAbsent("k", 0.9999);
        } else if (projection.equals("lcc")) {
            usual.putIfAbsent("lat_1", usual.getOrDefault("lat_0", 0.0));
            if (!usual.containsKey("lat_2")) {
                usual.put("lat_2", usual.getOrDefault("lat_1", 0.0));
                usual.putIfAbsent("lat_0", usual.getOrDefault("lat_1", 0.0));
            }
        } else if (projection.equals("stere")) {
            if (usual.containsKey("lat_ts")) {
                usual.remove("lat_ts", usual.getOrDefault("lat_0", 0.0));
            }
        }
        values = Collections.unmodifiableMap(usual);
        flags = Collections.unmodifiableMap(new TreeMap<>(flags));
    }

    private static boolean isRightAngle(@Nullable Double degrees) {
        return degrees != null && Math.abs(degrees - 90) < 1e-4;
    }

    static void rename(Map<String, Double> values, String from, String to) {
        Double value = values.remove(from);
        if (value != null) {
            values.put(to, value);
        }
    }

    public static CrsDefinition geographic(Earth earth) {
        return new CrsDefinition(GEOGRAPHIC, Map.of(), earth, 1, Map.of());
    }

    /** Longitudes and latitudes around a displaced pole, by the parameters that PROJ has for it. */
    static CrsDefinition rotated(double meridian, double poleLatitude, double poleLongitude, Earth earth) {
        return new CrsDefinition(
                ROTATED,
                Map.of("lon_0", meridian, "o_lat_p", poleLatitude, "o_lon_p", poleLongitude),
                earth,
                1,
                Map.of("o_proj", GEOGRAPHIC));
    }

    private static CrsDefinition utm(int zone, boolean south, Earth earth, double metres) {
        if (zone < 1 || zone > 60) {
            throw new IllegalArgumentException("no such zone");
        }
        return new CrsDefinition(
                "tmerc",
                Map.of("lon_0", 6.0 * zone - 183, "k", 0.9996, "x_0", 500_000.0, "y_0", south ? 1e7 : 0),
                earth,
                metres,
                Map.of());
    }

    /** Reads a PROJ string. */
    static Optional<CrsDefinition> parse(String text) {
        Map<String, String> words = new HashMap<>();
        Matcher word = WORD.matcher(text);
        while (word.find()) {
            words.putIfAbsent(word.group(1), Objects.requireNonNullElse(word.group(2), ""));
        }
        words.keySet().removeAll(IGNORED);
        String projection = words.remove("proj");
        try {
            return projection == null || !projection.matches("\\w+")
                    ? Optional.empty()
                    : Optional.of(of(projection, words)).filter(CrsDefinition::isFinite);
        } catch (IllegalArgumentException | NoSuchElementException notANumberOrAName) {
            return Optional.empty();
        }
    }

    private static CrsDefinition of(String projection, Map<String, String> words) {
        boolean unshifted = "@null".equals(words.get("nadgrids"));
        Earth earth = Earth.take(words);
        String unit = Objects.requireNonNullElse(words.remove("units"), "m");
        String factor = words.remove("to_meter");
        boolean angular = projection.matches("long?lat|latlong?|" + ROTATED);
        double metres =
                angular ? 1 : factor == null ? CrsRegistry.metres(unit).orElseThrow() : Double.parseDouble(factor);
        if (projection.equals("utm")) {
            CrsDefinition zone =
                    utm(Integer.parseInt(words.getOrDefault("zone", "")), words.containsKey("south"), earth, metres);
            return Stream.of("axis", "nadgrids")
                    .filter(key -> !words.getOrDefault(key, "enu").equals("enu"))
                    .findFirst()
                    .map(key -> zone.flagged(key, words.getOrDefault(key, "")))
                    .orElse(zone);
        }
        Map<String, Double> values = new HashMap<>();
        Map<String, String> flags = new HashMap<>();
        words.forEach((key, value) -> {
            if (value.isEmpty() || WORDS.contains(key)) {
                flags.put(key, value);
            } else {
                values.put(key, Double.valueOf(value));
            }
        });
        flags.remove("axis", "enu");
        flags.remove("sweep", "y");
        if (projection.equals("mill")) {
            // PROJ takes the sphere of equal area for it, whether that is said or not.
            flags.remove("R_A");
        }
        flags.computeIfPresent("o_proj", (key, name) -> name.matches("long?lat|latlong?") ? GEOGRAPHIC : name);
        if (angular && !projection.equals(ROTATED)) {
            flags.remove("axis", "neu");
            if (values.getOrDefault("lon_0", 0.0) != 0) {
                // Programs disagree on whether this moves the meridian, so it is kept as what cannot be computed.
                flags.put("lon_0", words.getOrDefault("lon_0", ""));
            }
            return new CrsDefinition(GEOGRAPHIC, Map.of(), earth, 1, flags);
        }
        if (unshifted
                && projection.equals("merc")
                && earth.hasFigureOf(Earth.of(Earth.WGS84.semiMajor(), 0, 0))
                && values.getOrDefault("lat_ts", 0.0) == 0
                && values.getOrDefault("k", 1.0) == 1) {
            values.remove("lat_ts");
            return new CrsDefinition("webmerc", values, Earth.WGS84, metres, flags);
        }
        return new CrsDefinition(projection.equals("etmerc") ? "tmerc" : projection, values, earth, metres, flags);
    }

    public CrsDefinition on(Earth other) {
        return new CrsDefinition(projection, values, other, metres, flags);
    }

    /** The same map, with x and y in a unit of so many metres. */
    public CrsDefinition inUnit(double unit) {
        return new CrsDefinition(projection, values, earth, unit, flags);
    }

    CrsDefinition flagged(String flag, String value) {
        Map<String, String> more = new HashMap<>(flags);
        more.put(flag, value);
        return new CrsDefinition(projection, values, earth, metres, more);
    }

    boolean isFinite() {
        return Double.isFinite(metres + earth.semiMajor() + earth.inverseFlattening() + earth.primeMeridian())
                && Stream.concat(values.values().stream(), earth.toWgs84().stream())
                        .allMatch(Double::isFinite);
    }

    /** A parameter, or what PROJ takes in its absence. */
    public double get(String key) {
        return values.getOrDefault(key, key.equals("k") ? 1.0 : 0.0);
    }

    public boolean isGeographic() {
        return projection.equals(GEOGRAPHIC);
    }

    /** Whether x and y are angles, around the true pole or a displaced one. */
    public boolean isAngular() {
        return isGeographic() || GEOGRAPHIC.equals(flags.get("o_proj"));
    }

    public boolean isInGrads() {
        return isGeographic() && GRAD.equals(flags.get("angles"));
    }

    boolean matches(CrsDefinition other) {
        return projection.equals(other.projection)
                && earth.matches(other.earth)
                && flags.equals(other.flags)
                && hasNumbersOf(other, 1);
    }

    /** Whether the two differ by more than what dialects lose or round. */
    boolean contradicts(CrsDefinition other) {
        return projection.equals(other.projection)
                ? !hasNumbersOf(other, 100)
                : !Set.of(projection, other.projection).equals(Set.of("merc", "webmerc"));
    }

    private boolean hasNumbersOf(CrsDefinition other, double slack) {
        return Math.abs(metres / other.metres - 1) < 1e-9 * slack
                && Stream.concat(values.keySet().stream(), other.values.keySet().stream())
                        .allMatch(key -> ParameterNames.isLength(key)
                                ? Math.abs(get(key) - other.get(key)) < 1e-3 * slack
                                : Math.abs(Math.IEEEremainder(ordered(key) - other.ordered(key), 360)) < 1e-8 * slack);
    }

    /** The two standard parallels may come in either order. */
    private double ordered(String key) {
        return switch (key) {
            case "lat_1" -> Math.min(get("lat_1"), get("lat_2"));
            case "lat_2" -> Math.max(get("lat_1"), get("lat_2"));
            default -> get(key);
        };
    }

    static String spell(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : "NaN";
    }

    /** The PROJ string. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("+proj=" + projection);
        values.forEach((key, value) -> text.append(" +").append(key).append('=').append(spell(value)));
        flags.forEach((key, value) -> text.append(" +").append(key).append(value.isEmpty() ? "" : "=" + value));
        return text + " " + earth + (metres == 1 ? "" : " +to_meter=" + spell(metres));
    }
}

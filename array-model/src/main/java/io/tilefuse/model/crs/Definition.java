package io.tilefuse.model.crs;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.locationtech.proj4j.units.Unit;
import org.locationtech.proj4j.units.Units;

/**
 * A reference system in PROJ's terms, reduced to one spelling: a UTM zone is a transverse Mercator, and so on.
 *
 * @param projection PROJ's name for it
 * @param values its numeric parameters, in degrees and metres
 * @param metres in one unit of x and y. It is 1 where those are degrees
 * @param flags all other parameters, some with an empty value
 */
public record Definition(
        String projection, Map<String, Double> values, Earth earth, double metres, Map<String, String> flags) {
    public static final String GEOGRAPHIC = "longlat";
    static final String ROTATED = "ob_tran";

    private static final Set<String> IGNORED =
            Set.of("no_defs", "wktext", "type", "vunits", "geoidgrids", "title", "over");
    private static final Set<String> WORDS = Set.of("axis", "nadgrids", "sweep", "o_proj");
    private static final Set<String> CYLINDERS = Set.of("merc", "cea", "eqc");

    public Definition {
        Map<String, Double> usual = new TreeMap<>(values);
        rename(usual, "k_0", "k");
        if (CYLINDERS.contains(projection)) {
            rename(usual, "lat_1", "lat_ts");
        } else if (projection.equals("omerc")) {
            rename(usual, "lon_0", "lonc");
            usual.putIfAbsent("gamma", usual.getOrDefault("alpha", 0.0));
        } else if (projection.equals("lcc")) {
            usual.putIfAbsent("lat_1", usual.getOrDefault("lat_0", 0.0));
            if (!usual.containsKey("lat_2")) {
                usual.put("lat_2", usual.getOrDefault("lat_1", 0.0));
                usual.putIfAbsent("lat_0", usual.getOrDefault("lat_1", 0.0));
            }
        } else if (projection.equals("stere")) {
            rename(usual, "lat_1", "lat_ts");
            if (usual.containsKey("lat_ts")) {
                usual.putIfAbsent("lat_0", Math.copySign(90, usual.getOrDefault("lat_ts", 0.0)));
                usual.remove("lat_ts", usual.get("lat_0"));
            }
        }
        values = Collections.unmodifiableMap(usual);
        flags = Collections.unmodifiableMap(new TreeMap<>(flags));
    }

    private static void rename(Map<String, Double> values, String from, String to) {
        Double value = values.remove(from);
        if (value != null) {
            values.put(to, value);
        }
    }

    public static Definition geographic(Earth earth) {
        return new Definition(GEOGRAPHIC, Map.of(), earth, 1, Map.of());
    }

    public static Definition utm(int zone, boolean south, Earth earth, double metres) {
        return new Definition(
                "tmerc",
                Map.of("lon_0", 6.0 * zone - 183, "k", 0.9996, "x_0", 500_000.0, "y_0", south ? 1e7 : 0),
                earth,
                metres,
                Map.of());
    }

    /** Reads a PROJ string. */
    static Optional<Definition> parse(String text) {
        Map<String, String> words = new HashMap<>();
        Matcher word = Pattern.compile("\\+(\\w+)(?:=(\\S*))?").matcher(text);
        while (word.find()) {
            words.putIfAbsent(word.group(1), Objects.requireNonNullElse(word.group(2), ""));
        }
        words.keySet().removeAll(IGNORED);
        String projection = words.remove("proj");
        try {
            return projection == null || !projection.matches("\\w+")
                    ? Optional.empty()
                    : Optional.of(of(projection, words));
        } catch (IllegalArgumentException notANumberOrAName) {
            return Optional.empty();
        }
    }

    private static Definition of(String projection, Map<String, String> words) {
        Earth earth = Earth.take(words);
        String unit = Objects.requireNonNullElse(words.remove("units"), "m");
        String factor = words.remove("to_meter");
        double metres = factor == null ? metresIn(unit) : Double.parseDouble(factor);
        if (projection.matches("long?lat|latlong?")) {
            return geographic(earth);
        }
        if (projection.equals("utm")) {
            return utm(Integer.parseInt(words.getOrDefault("zone", "")), words.containsKey("south"), earth, metres);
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
        flags.computeIfPresent("o_proj", (key, name) -> name.matches("long?lat|latlong?") ? GEOGRAPHIC : name);
        return new Definition(
                projection.equals("etmerc") ? "tmerc" : projection,
                values,
                earth,
                projection.equals(ROTATED) ? 1 : metres,
                flags);
    }

    private static double metresIn(String name) {
        if (name.equals("us-ft")) {
            return 1200 / 3937.0;
        }
        return Stream.of(Units.units)
                .filter(unit -> unit.abbreviation.equals(name))
                .mapToDouble((Unit unit) -> unit.value)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no such unit"));
    }

    /** A parameter, or what PROJ takes in its absence. */
    public double get(String key) {
        return values.getOrDefault(key, key.equals("k") ? 1.0 : 0.0);
    }

    public boolean isGeographic() {
        return projection.equals(GEOGRAPHIC);
    }

    boolean matches(Definition other) {
        return projection.equals(other.projection)
                && earth.matches(other.earth)
                && Math.abs(metres / other.metres - 1) < 1e-9
                && flags.equals(other.flags)
                && Stream.concat(values.keySet().stream(), other.values.keySet().stream())
                        .allMatch(key ->
                                Math.abs(ordered(key) - other.ordered(key)) < (key.matches("[xy]_0|h") ? 1e-3 : 1e-8));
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

package io.tilefuse.formats.table;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.ListedNumbers;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the name of a column of numbers says about its being an axis. */
final class AxisHeadings {
    private static final Pattern LATITUDE = named("lat|latitude");
    private static final Pattern LONGITUDE = named("lon|long|lng|longitude");
    private static final Pattern X = named("x|rlon|easting");
    private static final Pattern Y = named("y|rlat|northing");
    private static final Pattern INDEX = named("dim_\\d+|row|col");
    private static final Pattern OTHER =
            named("z|p?lev|level|pressure_level|depth|height|alt|altitude|time|step|year|month"
                    + "|day|hour|season|member|number|ensemble|realization|band|station|site|id");

    /** The pairs of columns that may give a place, x first. Degrees count for more. */
    static final List<List<Pattern>> MAP_COLUMNS = List.of(List.of(LONGITUDE, LATITUDE), List.of(X, Y));

    private AxisHeadings() {}

    /** In any letter case, and perhaps with a unit after it, as in {@code Depth (m)} or {@code lat_deg}. */
    private static Pattern named(String names) {
        return Pattern.compile("(?:" + names + ")(?: ?[(\\[].*|_deg(?:rees)?|_dd|_id)?", Pattern.CASE_INSENSITIVE);
    }

    /** Whether the column tells where a cell is, and is hardly ever a quantity. */
    static boolean isPlace(String name) {
        return isDegrees(name) || matches(X, name) || matches(Y, name) || isIndex(name);
    }

    static boolean isDegrees(String name) {
        return matches(LATITUDE, name) || matches(LONGITUDE, name);
    }

    static boolean isIndex(String name) {
        return matches(INDEX, name);
    }

    /** Whether it is a name that axes often have, though a quantity may have it too. */
    static boolean isUsual(String name) {
        return isPlace(name) || matches(OTHER, name);
    }

    /** The axis with these coordinates, which are {@code Long}s and {@code Double}s. */
    static Axis axis(String name, List<Number> coordinates) {
        double[] values = coordinates.stream().mapToDouble(Number::doubleValue).toArray();
        if (isIndex(name) && IntStream.range(0, values.length).allMatch(n -> values[n] == n)) {
            return Axis.named(name);
        }
        // Doubles would round identifiers of 64 bits.
        boolean rounds =
                coordinates.stream().anyMatch(each -> each instanceof Long && Math.abs(each.doubleValue()) >= 0x1p53);
        Coordinates listed = rounds
                ? new Labels(coordinates.stream().map(String::valueOf).toList())
                : new ListedNumbers(Atom.DOUBLE, values);
        double farthest = Arrays.stream(values).map(Math::abs).max().orElse(0);
        boolean north = matches(LATITUDE, name);
        boolean east = matches(LONGITUDE, name);
        return new Axis(
                name,
                east || matches(X, name) ? Axis.Role.X : north || matches(Y, name) ? Axis.Role.Y : Axis.Role.OTHER,
                north && farthest <= 90 ? Axis.NORTH : east && farthest <= 720 ? Axis.EAST : "",
                Optional.of(listed),
                Map.of());
    }

    /** Whether the numbers rise throughout, or fall throughout. */
    static boolean areInOrder(double[] values) {
        return IntStream.range(1, values.length).allMatch(n -> values[n - 1] < values[n])
                || IntStream.range(1, values.length).allMatch(n -> values[n - 1] > values[n]);
    }

    private static boolean matches(Pattern names, String name) {
        return names.matcher(name).matches();
    }
}

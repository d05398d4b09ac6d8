package io.tilefuse.binder.cell;

import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.Span;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.CellMethods;
import io.tilefuse.model.axes.Climatology;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.axes.PeriodLength;
import io.tilefuse.model.axes.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a condenser's result means: whether it is still the quantity that was condensed, in its units, and what the
 * attribute {@code cell_methods} gains.
 *
 * <p>A method is one of CF's words, such as {@code mean} or {@code mode}, or else {@link #PICK} or {@link #OTHER}. CF has no
 * word for those two, so their results have no {@code cell_methods}: the operand's alone would mislead.
 *
 * @param entries what is added to {@code cell_methods}, or empty if it cannot be said
 */
public record CondensedMeaning(String method, String entries) {
    /** A value in the cells' units, such as a percentile or the first cell. */
    public static final String PICK = "pick";

    /** Another quantity, such as a correlation or the length of a run. */
    public static final String OTHER = "other";

    /** The methods that give one of the values, or one between them. */
    private static final Set<String> LOCATIONS = Set.of("mean", "minimum", "maximum", "median", "mode", PICK);

    /** The methods that give the same over all cells as over the results of their parts. */
    private static final Set<String> REPEATABLE = Set.of("mean", "minimum", "maximum", "sum");

    public static String methodOf(Condenser condenser) {
        return switch (condenser) {
            case SUM, COUNT -> "sum";
            case MEAN -> "mean";
            case MIN, ALL -> "minimum";
            case MAX, SOME -> "maximum";
            case VARIANCE, SAMPLE_VARIANCE -> "variance";
            case DEVIATION, SAMPLE_DEVIATION -> "standard_deviation";
            default -> OTHER;
        };
    }

    public static String methodOfQuantile(double fraction) {
        return Map.of(0.0, "minimum", 0.5, "median", 1.0, "maximum").getOrDefault(fraction, PICK);
    }

    /**
     * For a condenser that removes axes.
     *
     * @param groups the axis that takes the place of the first of them, as with {@code every}, {@code by} and zones
     */
    public static CondensedMeaning of(String method, List<Span> condensed, Optional<Axis> groups) {
        List<Span> gone = condensed.subList(groups.isPresent() ? 1 : 0, condensed.size());
        if (!canBeSaid(method, gone)) {
            return new CondensedMeaning(method, "");
        }
        List<Axis> axes = gone.stream().map(Span::meaning).toList();
        List<String> names = new ArrayList<>(standardNames(axes));
        Optional<DatePart> part = groups.flatMap(Climatology::of).map(Climatology::part);
        if (part.isPresent() && part.get() != DatePart.YEAR && part.get() != DatePart.DAY) {
            String cycle = part.get() == DatePart.HOUR ? " days" : " years";
            names.add("time");
            return new CondensedMeaning(
                    method,
                    REPEATABLE.contains(method)
                            ? entry(names, method) + " within" + cycle + " time: " + method + " over" + cycle
                            : entry(names, method) + " over" + cycle);
        }
        if (groups.isPresent()) {
            // The cells of zones lie along an axis without a name.
            String own = condensed.get(0).name();
            names.add(0, own.isEmpty() ? "area" : part.isPresent() ? "time" : own);
        }
        String dates = axes.stream()
                .flatMap(axis -> PeriodLength.boundedTimes(axis).stream())
                .findFirst()
                .map(times -> " (" + reach(times) + ")")
                .orElse("");
        return new CondensedMeaning(method, names.isEmpty() ? "" : entry(names, method) + dates);
    }

    /**
     * For a condenser whose axes stay, as with a window or with blocks.
     *
     * @param remark such as {@code rolling 5}, or empty
     */
    public static CondensedMeaning along(String method, List<Span> axes, String remark) {
        return new CondensedMeaning(
                method,
                canBeSaid(method, axes)
                        ? entry(axes.stream().map(Span::name).toList(), method)
                                + (remark.isEmpty() ? "" : " (" + remark + ")")
                        : "");
    }

    private static boolean canBeSaid(String method, List<Span> axes) {
        return !method.equals(PICK)
                && !method.equals(OTHER)
                && axes.stream()
                        .allMatch(
                                axis -> axis.frame().isPresent() && !axis.name().isEmpty());
    }

    /** An axis that a file does not have is known in it only by what it stood for. */
    private static List<String> standardNames(List<Axis> axes) {
        boolean isArea = axes.stream().anyMatch(axis -> axis.role() == Axis.Role.X)
                && axes.stream().anyMatch(axis -> axis.role() == Axis.Role.Y);
        return axes.stream()
                .map(axis -> isArea && axis.role() != Axis.Role.OTHER ? "area" : standardName(axis))
                .distinct()
                .toList();
    }

    private static String standardName(Axis axis) {
        if (axis.times().isPresent()) {
            return "time";
        }
        if (axis.isLongitude() || axis.isLatitude()) {
            return axis.isLongitude() ? "longitude" : "latitude";
        }
        return axis.attributes().get("standard_name") instanceof Attribute.Texts name
                        && name.values().size() == 1
                        && name.values().get(0).matches("\\w+")
                ? name.values().get(0)
                : axis.name();
    }

    private static String entry(List<String> names, String method) {
        return names.stream()
                        .map(name -> name.replaceAll("[\\s:()]", "_") + ": ")
                        .collect(Collectors.joining())
                + method;
    }

    private static String reach(Times times) {
        long first = Coordinates.listing(times.size()).map(times::start).min().orElseThrow();
        long last = Coordinates.listing(times.size()).map(times::end).max().orElseThrow();
        Times ends = new Times(times.calendar(), new long[] {first, last});
        return "from " + ends.spell(0) + " to " + ends.spell(1);
    }

    /** The result, each of whose lanes is described by that of the operand. */
    public Cell describe(Cell operand, Cell result) {
        if (operand.lanes().size() != result.lanes().size()) {
            return result;
        }
        List<Lane> lanes = IntStream.range(0, result.lanes().size())
                .mapToObj(n -> {
                    Lane lane = result.lanes().get(n);
                    return lane.meaning(describe(operand.lanes().get(n).band(), lane.band()));
                })
                .toList();
        return new Cell(result.type(), lanes, result.nulls(), result.nullFill());
    }

    private Band describe(Band operand, Band result) {
        // The offset of packed cells, or the epoch of dates, must not be added to their spread.
        boolean isSameQuantity = LOCATIONS.contains(method)
                || (method.equals("standard_deviation")
                        && operand.packing().isEmpty()
                        && operand.unitsOfDifferences().equals(operand.text(Band.UNITS)));
        Band band = new Band(operand.name(), isSameQuantity ? operand.attributes() : Map.of(), result.nodata());
        CellMethods earlier = CellMethods.of(operand);
        if (entries.isEmpty()) {
            return CellMethods.NONE.describe(band);
        }
        boolean addsNothing = REPEATABLE.contains(method) && (" " + earlier.text()).endsWith(" " + entries);
        return (addsNothing ? earlier : earlier.followedBy(entries)).describe(band);
    }
}

package io.tilefuse.binder.locate;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.tree.Groups;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** An axis in groups, and the axis that has one step for each of those. */
public record AxisPartition(Groups groups, Axis axis) {
    /** The attribute by which an axis of periods says how long they are. */
    private static final String PERIOD = "period";

    private static final List<DatePart> PERIODS =
            List.of(DatePart.YEAR, DatePart.SEASON, DatePart.MONTH, DatePart.DAY, DatePart.HOUR);

    /** One group for each period from the first date to the last, whether it has dates or not. */
    public static AxisPartition every(DatePart length, Axis time) {
        if (!PERIODS.contains(length)) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("%s is not a length of time", length)
                    .advise("Write every hour, day, month, season or year; or by " + length + ".");
        }
        Times times = new Locator(time).times();
        long[] periods = periods(length, times);
        LongSummaryStatistics range = LongStream.of(periods).summaryStatistics();
        long[] starts = Coordinates.listing(range.getMax() - range.getMin() + 1)
                .map(n -> length.start(times.calendar(), range.getMin() + n))
                .toArray();
        Map<String, Attribute> attributes = new LinkedHashMap<>(time.attributes());
        attributes.put(PERIOD, Attribute.of(length.toString()));
        return new AxisPartition(
                Groups.of(
                        starts.length,
                        LongStream.of(periods)
                                .mapToInt(period -> (int) (period - range.getMin()))
                                .toArray()),
                new Axis(time.name(), time.role(), "", Optional.of(new Times(times.calendar(), starts)), attributes));
    }

    /** One group for each value that a part of the dates takes. */
    public static AxisPartition by(DatePart part, Axis time) {
        int[] parts = part.of(new Locator(time).times());
        int[] distinct = IntStream.of(parts).distinct().sorted().toArray();
        Coordinates names = part == DatePart.SEASON
                ? new Labels(IntStream.of(distinct)
                        .mapToObj(n -> DatePart.SEASONS.get(n - 1))
                        .toList())
                : new ListedNumbers(
                        Atom.LONG, IntStream.of(distinct).asDoubleStream().toArray());
        return new AxisPartition(
                Groups.of(
                        distinct.length,
                        IntStream.of(parts)
                                .map(value -> Arrays.binarySearch(distinct, value))
                                .toArray()),
                Axis.of(part.toString(), names));
    }

    /** Whether an axis may be one that {@link #every} or {@link #by} made. */
    public static boolean standsForDates(Axis axis) {
        return axis.times().isPresent()
                || (DatePart.named(axis.name()).isPresent()
                        && axis.coordinates().isPresent());
    }

    /** For each of the times, the offset of its group on such an axis, or -1. */
    public static long[] offsets(Axis groups, Times times) {
        long[] known;
        long[] wanted;
        if (groups.times().isPresent()) {
            Times starts = groups.times().get();
            if (!starts.sharesCalendar(times)) {
                throw ErrorCode.UNEQUAL_COORDINATES.error(
                        "the periods are in the %s calendar, but the times in the %s calendar",
                        starts.calendar(), times.calendar());
            }
            DatePart length = length(groups, starts);
            known = periods(length, starts);
            wanted = periods(length, times);
        } else {
            Coordinates names = groups.coordinates().orElseThrow();
            known = Coordinates.listing(names.size())
                    .map(n -> names instanceof Numbers numbers
                            ? Math.round(numbers.get(n))
                            : DatePart.SEASONS.indexOf(names.spell(n)) + 1)
                    .toArray();
            wanted = IntStream.of(DatePart.named(groups.name()).orElseThrow().of(times))
                    .asLongStream()
                    .toArray();
        }
        Map<Long, Long> offsetOf = new HashMap<>();
        LongStream.range(0, known.length).forEach(n -> offsetOf.putIfAbsent(known[(int) n], n));
        return LongStream.of(wanted).map(key -> offsetOf.getOrDefault(key, -1L)).toArray();
    }

    /** The length that the axis declares, or else the one of whose periods each has exactly one of its dates. */
    private static DatePart length(Axis groups, Times starts) {
        Predicate<DatePart> declared = length ->
                Attribute.of(length.toString()).equals(groups.attributes().get(PERIOD));
        Predicate<DatePart> evident = length -> {
            long[] periods = periods(length, starts);
            return periods.length > 1
                    && IntStream.range(1, periods.length).allMatch(n -> periods[n] == periods[n - 1] + 1);
        };
        return PERIODS.stream()
                .filter(declared)
                .findFirst()
                .or(() -> Stream.iterate(PERIODS.size() - 1, n -> n >= 0, n -> n - 1)
                        .map(PERIODS::get)
                        .filter(evident)
                        .findFirst())
                .orElseThrow(() -> ErrorCode.BAD_OPERAND
                        .error("it cannot be told what periods the dates %s stand for", starts.describe())
                        .advise("Say so with a condenser, as in avg_cells(a along time every month)."));
    }

    private static long[] periods(DatePart length, Times times) {
        Calendar calendar = times.calendar();
        return Coordinates.listing(times.size())
                .map(n -> length.period(calendar, times.middle(n)))
                .toArray();
    }
}

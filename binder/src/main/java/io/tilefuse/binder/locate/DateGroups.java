package io.tilefuse.binder.locate;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.Climatology;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.axes.PeriodLength;
import io.tilefuse.model.axes.Times;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds the step that a date belongs to, on an axis of periods or of a part of the date. */
public final class DateGroups {
    private DateGroups() {}

    /** Whether an axis may be one that {@code every} or {@code by} made. */
    public static boolean standsForDates(Axis axis) {
        return axis.times().isPresent()
                || (DatePart.named(axis.name()).isPresent()
                        && axis.coordinates().isPresent());
    }

    /** For each of the times, the offset of its group on such an axis, or -1. */
    public static long[] offsets(Axis groups, Times times) {
        if (groups.times().isEmpty()) {
            return matched(
                    Climatology.values(groups.coordinates().orElseThrow()),
                    parts(DatePart.named(groups.name()).orElseThrow(), times));
        }
        Times starts = groups.times().get();
        if (starts.bounds().filter(CellBounds::climatological).isPresent()) {
            return inCycle(starts, times);
        }
        PeriodLength length = PeriodLength.declaredBy(groups)
                .or(() -> evidentLength(starts))
                .orElseThrow(() -> ErrorCode.BAD_OPERAND
                        .error("it cannot be told what periods the dates %s stand for", starts.describe())
                        .advise("Say so with a condenser, as in avg_cells(a along time every month)."));
        DatePart unit = length.part();
        // Months, seasons and years have the same numbers in every calendar.
        if (!starts.sharesCalendar(times) && (unit == DatePart.DAY || unit == DatePart.HOUR)) {
            throw ErrorCode.UNEQUAL_COORDINATES.error(
                    "the periods are in the %s calendar, but the times in the %s calendar",
                    starts.calendar(), times.calendar());
        }
        long[] known = AxisPartition.periods(unit, length.count() == 1 ? starts : starts.withoutBounds());
        TreeMap<Long, Long> offsetOf = new TreeMap<>();
        LongStream.range(0, known.length).forEach(n -> offsetOf.putIfAbsent(known[(int) n], n));
        return LongStream.of(AxisPartition.periods(unit, times))
                .map(wanted -> Optional.ofNullable(offsetOf.floorEntry(wanted))
                        .filter(start -> wanted - start.getKey() < length.count())
                        .map(Map.Entry::getValue)
                        .orElse(-1L))
                .toArray();
    }

    /** The steps of a climatology stand for their season, month or day in every year, or for their hour in every day. */
    private static long[] inCycle(Times steps, Times times) {
        long shortest = LongStream.range(1, steps.size())
                .map(n -> Math.abs(steps.get(n) - steps.get(n - 1)))
                .min()
                .orElse(0);
        // CDO stamps each step with its last date, so only the bounds tell a season from a month.
        Calendar calendar = steps.calendar();
        boolean spansMonths = LongStream.range(0, steps.size())
                .anyMatch(n -> calendar.dateTime(steps.start(n)).month()
                        != calendar.dateTime(steps.end(n) - 1).month());
        DatePart part = spansMonths ? DatePart.SEASON : DatePart.MONTH;
        if (areDistinct(parts(part, steps)) && (steps.size() != 2 || shortest > Calendar.DAY)) {
            return matched(parts(part, steps), parts(part, times));
        }
        if (shortest == Calendar.DAY && areDistinct(days(steps))) {
            return matched(days(steps), days(times));
        }
        if (shortest > 0 && shortest < Calendar.DAY && areDistinct(parts(DatePart.HOUR, steps))) {
            return matched(parts(DatePart.HOUR, steps), parts(DatePart.HOUR, times));
        }
        throw ErrorCode.BAD_OPERAND
                .error(
                        "it cannot be told what parts of the year the climatology's dates %s stand for",
                        steps.describe())
                .advise("Say so with a condenser, as in avg_cells(a along time by month).");
    }

    /** The month and the day, as one number. */
    private static long[] days(Times times) {
        int[] months = DatePart.MONTH.of(times);
        int[] days = DatePart.DAY.of(times);
        return IntStream.range(0, days.length)
                .mapToLong(n -> 100L * months[n] + days[n])
                .toArray();
    }

    private static boolean areDistinct(long[] keys) {
        return LongStream.of(keys).distinct().count() == keys.length;
    }

    private static long[] parts(DatePart part, Times times) {
        return IntStream.of(part.of(times)).asLongStream().toArray();
    }

    private static long[] matched(long[] known, long[] wanted) {
        Map<Long, Long> offsetOf = new HashMap<>();
        LongStream.range(0, known.length).forEach(n -> offsetOf.putIfAbsent(known[(int) n], n));
        return LongStream.of(wanted).map(key -> offsetOf.getOrDefault(key, -1L)).toArray();
    }

    /** The shortest length of whose periods each has exactly one of the dates. */
    private static Optional<PeriodLength> evidentLength(Times starts) {
        return PeriodLength.PARTS.stream()
                .filter(length -> {
                    long[] periods = AxisPartition.periods(length, starts);
                    return periods.length > 1
                            && IntStream.range(1, periods.length).allMatch(n -> periods[n] == periods[n - 1] + 1);
                })
                .reduce((longer, shorter) -> shorter)
                .map(length -> new PeriodLength(1, length));
    }
}

package io.tilefuse.binder.locate;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.DateTime;
import io.tilefuse.model.axes.NamedPeriods;
import io.tilefuse.model.axes.PeriodLength;
import io.tilefuse.model.axes.Times;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * The steps of a time axis in another calendar, as xarray's {@code convert_calendar} dates them. Each keeps its date, and is
 * dropped if the calendar lacks that. To and from {@code 360_day}, each keeps its place in the year instead, and is dropped if
 * an earlier one has taken that.
 */
public record CalendarConversion(Axis axis, Calendar target) {
    private static final long SHORTEST_MONTH = 27 * Calendar.DAY;

    /** The steps that stay, with their new dates. There may be none. */
    public PickedCells steps() {
        Times times = PeriodLength.boundedTimes(axis).orElseThrow();
        Map<Long, Long> placed = new TreeMap<>();
        List<Map.Entry<Long, Long>> dated = new ArrayList<>();
        Coordinates.listing(times.size()).forEach(n -> {
            if (alignsOnYear()) {
                placed.putIfAbsent(samePlaceInYear(times.get(n)), n);
            } else {
                target.instant(times.dateTime(n)).ifPresent(instant -> dated.add(Map.entry(instant, n)));
            }
        });
        dated.addAll(placed.entrySet());
        long[] offsets = dated.stream().mapToLong(Map.Entry::getValue).toArray();
        Times stamps =
                new Times(target, dated.stream().mapToLong(Map.Entry::getKey).toArray());
        return new PickedCells(
                offsets,
                offsets.length == 0 ? stamps : bounded(stamps, times.pick(offsets.length, n -> offsets[(int) n])),
                false);
    }

    private Calendar source() {
        return axis.times().orElseThrow().calendar();
    }

    private boolean alignsOnYear() {
        return source() == Calendar.DAY_360 || target == Calendar.DAY_360;
    }

    private long samePlaceInYear(long instant) {
        DateTime date = source().dateTime(instant);
        double day = Math.rint(
                (double) (daysOf(date.year(), target) * source().dayOfYear(instant)) / daysOf(date.year(), source()));
        return target.startOfMonth(date.year(), 1) + ((long) day - 1) * Calendar.DAY + date.micros();
    }

    private static int daysOf(int year, Calendar calendar) {
        return calendar.dayOfYear(calendar.startOfMonth(year + 1, 1) - 1);
    }

    /** A month's mean stays that month's, although its place in the year may move its stamp from March 1 to February 29. */
    private Times bounded(Times stamps, Times old) {
        if (old.bounds().isEmpty()) {
            return NamedPeriods.of(axis)
                    .filter(periods -> alignsOnYear())
                    .flatMap(periods -> NamedPeriods.ofStamps(old, periods.months()))
                    .filter(periods -> periods.months() == 1 || Arrays.equals(periods.starts(), periods.stamped()))
                    .map(periods -> periods.around(stamps))
                    .orElse(stamps);
        }
        boolean isDeclared = axis.times().orElseThrow().bounds().isEmpty()
                && PeriodLength.declaredBy(axis.with(stamps)).isPresent();
        return isDeclared
                ? stamps
                : stamps.within(old.bounds()
                        .get()
                        .map(side -> new Times(
                                target,
                                LongStream.range(0, old.size())
                                        .map(n -> old.end(n) - old.start(n) >= SHORTEST_MONTH
                                                ? target.nearestInstant(side.dateTime(n))
                                                : stamps.get(n) + side.get(n) - old.get(n))
                                        .toArray())));
    }
}

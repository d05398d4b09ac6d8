package io.tilefuse.binder.locate;

import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Climatology;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.axes.NamedPeriods;
import io.tilefuse.model.axes.PeriodLength;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.tree.Groups;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** An axis in groups, and the axis that has one step for each of those. */
public record AxisPartition(Groups groups, Axis axis) {
    /**
     * One group for each period from the first date to the last, whether it has dates or not. As in xarray's {@code
     * resample}, periods are counted from the hour, day, month, season or year of the first date, but hours from its
     * midnight. {@link PeriodLength#boundedTimes} gives the bounds of the new axis.
     */
    public static AxisPartition every(long count, DatePart length, Axis time) {
        PeriodLength period = new PeriodLength(count, length);
        Times times = new Locator(time).times();
        long[] units = periods(length, times);
        LongSummaryStatistics range = LongStream.of(units).summaryStatistics();
        long first = range.getMin() - (length == DatePart.HOUR ? Math.floorMod(range.getMin(), 24) % count : 0);
        long[] starts = Coordinates.listing((range.getMax() - first) / count + 1)
                .map(n -> length.start(times.calendar(), first + n * count))
                .toArray();
        Map<String, Attribute> attributes =
                new LinkedHashMap<>(NamedPeriods.withoutStep(time).attributes());
        attributes.put(PeriodLength.ATTRIBUTE, Attribute.of(period.toString()));
        return new AxisPartition(
                Groups.of(
                        starts.length,
                        LongStream.of(units)
                                .mapToInt(unit -> (int) ((unit - first) / count))
                                .toArray()),
                new Axis(time.name(), time.role(), "", Optional.of(new Times(times.calendar(), starts)), attributes));
    }

    /** One group for each value that a part of the dates takes. */
    public static AxisPartition by(DatePart part, Axis time) {
        Times times = new Locator(time).times();
        int[] parts = part.of(times);
        int[] distinct = IntStream.of(parts).distinct().sorted().toArray();
        return new AxisPartition(
                Groups.of(
                        distinct.length,
                        IntStream.of(parts)
                                .map(value -> Arrays.binarySearch(distinct, value))
                                .toArray()),
                Climatology.over(part, times).axis(distinct));
    }

    static long[] periods(DatePart length, Times times) {
        Calendar calendar = times.calendar();
        return Coordinates.listing(times.size())
                .map(n -> length.period(calendar, times.middle(n)))
                .toArray();
    }
}

package io.tilefuse.binder.locate;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.axes.PeriodLength;
import io.tilefuse.model.axes.Times;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** How many steps each group of an axis would have if none were lacking, such as 31 for a January of days. */
public final class PeriodSteps {
    private static final long SHORTEST_MONTH = 28 * Calendar.DAY;
    private static final long MEAN_MONTH = 365 * Calendar.DAY / 12;
    private static final long LONGEST_MONTH = 31 * Calendar.DAY;

    private PeriodSteps() {}

    /** Where the groups are no periods, or the dates have no rhythm, that is as many as the axis has. */
    public static double[] of(AxisPartition partition, Axis divided) {
        long[] sizes = partition.groups().sizes();
        Optional<Times> periods = PeriodLength.declaredBy(partition.axis())
                .flatMap(length -> partition.axis().times().map(length::from));
        Optional<Rhythm> rhythm = divided.times()
                .flatMap(times ->
                        rhythm(times, PeriodLength.boundedTimes(divided).orElseThrow()));
        return IntStream.range(0, sizes.length)
                .mapToDouble(n -> periods.isEmpty() || rhythm.isEmpty()
                        ? sizes[n]
                        : Math.max(
                                sizes[n],
                                rhythm.get()
                                        .steps(
                                                periods.get().start(n),
                                                periods.get().end(n))))
                .toArray();
    }

    private interface Rhythm {
        /** How many steps there are from one instant up to another. */
        long steps(long start, long end);
    }

    private static Optional<Rhythm> rhythm(Times times, Times bounded) {
        long[] instants = Coordinates.listing(times.size())
                .map(times::middle)
                .sorted()
                .distinct()
                .toArray();
        // A lone step has only its bounds to go by.
        long[] gaps = instants.length == 1
                ? new long[] {bounded.end(0) - bounded.start(0)}
                : IntStream.range(1, instants.length)
                        .mapToLong(n -> instants[n] - instants[n - 1])
                        .sorted()
                        .toArray();
        return gaps[0] <= 0
                ? Optional.empty()
                : inMonths(times.calendar(), instants, gaps[0])
                        .or(() -> exact(instants[0], gaps))
                        .or(() -> rough(gaps));
    }

    private static Optional<Rhythm> inMonths(Calendar calendar, long[] instants, long leastGap) {
        long pace = Math.round((double) leastGap / MEAN_MONTH);
        long first = DatePart.MONTH.period(calendar, instants[0]);
        LongUnaryOperator month = instant -> DatePart.MONTH.period(calendar, instant) - first;
        return leastGap >= pace * SHORTEST_MONTH
                        && leastGap <= pace * LONGEST_MONTH
                        && LongStream.of(instants).map(month).allMatch(months -> months % pace == 0)
                ? Optional.of((start, end) -> beats(month.applyAsLong(start), month.applyAsLong(end), pace))
                : Optional.empty();
    }

    private static Optional<Rhythm> exact(long first, long[] sortedGaps) {
        long pace = sortedGaps[0];
        return LongStream.of(sortedGaps).allMatch(gap -> gap % pace == 0)
                ? Optional.of((start, end) -> beats(start - first, end - first, pace))
                : Optional.empty();
    }

    /**
     * Composites start anew each year or month, and a satellite passes a little early or late. The median gap is their
     * pace, if two gaps in three are within an eighth of it from one of its multiples.
     */
    private static Optional<Rhythm> rough(long[] sortedGaps) {
        long pace = sortedGaps[sortedGaps.length / 2];
        long slack = pace / 8;
        long near = LongStream.of(sortedGaps)
                .filter(gap -> gap >= pace - slack && (gap + slack) % pace <= 2 * slack)
                .count();
        return 3 * near >= 2L * sortedGaps.length
                ? Optional.of((start, end) -> (end - start + slack) / pace)
                : Optional.empty();
    }

    /** How many multiples of a pace there are from one number up to another. */
    private static long beats(long from, long until, long pace) {
        return Math.floorDiv(until - 1, pace) - Math.floorDiv(from - 1, pace);
    }
}

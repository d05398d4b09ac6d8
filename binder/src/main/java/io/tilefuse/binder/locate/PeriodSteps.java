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
    private static final long LONGEST_MONTH = 31 * Calendar.DAY;
    private static final long SHORTEST_YEAR = 360 * Calendar.DAY;
    private static final long LONGEST_YEAR = 366 * Calendar.DAY;

    private PeriodSteps() {}

    /** Where the groups are no periods, or the dates have no rhythm, that is as many as the axis has. */
    public static double[] of(AxisPartition partition, Axis divided) {
        long[] sizes = partition.groups().sizes();
        Optional<Times> periods = PeriodLength.declaredBy(partition.axis())
                .flatMap(length -> partition.axis().times().map(length::from));
        Optional<LongUnaryOperator> clock = divided.times().flatMap(PeriodSteps::clock);
        return IntStream.range(0, sizes.length)
                .mapToDouble(n -> periods.isEmpty() || clock.isEmpty()
                        ? sizes[n]
                        : Math.max(
                                sizes[n],
                                clock.get().applyAsLong(periods.get().end(n))
                                        - clock.get().applyAsLong(periods.get().start(n))))
                .toArray();
    }

    /** Counts the steps that the dates' rhythm has before an instant. */
    private static Optional<LongUnaryOperator> clock(Times times) {
        long[] instants = Coordinates.listing(times.size())
                .map(times::middle)
                .sorted()
                .distinct()
                .toArray();
        long[] gaps = IntStream.range(1, instants.length)
                .mapToLong(n -> instants[n] - instants[n - 1])
                .toArray();
        long least = LongStream.of(gaps).min().orElse(0);
        if (least >= SHORTEST_MONTH && least <= LONGEST_MONTH) {
            return Optional.of(instant -> DatePart.MONTH.period(times.calendar(), instant));
        }
        if (least >= SHORTEST_YEAR && least <= LONGEST_YEAR) {
            return Optional.of(instant -> DatePart.YEAR.period(times.calendar(), instant));
        }
        return least > 0 && LongStream.of(gaps).allMatch(gap -> gap % least == 0)
                ? Optional.of(instant -> Math.floorDiv(instant - instants[0] - 1, least))
                : Optional.empty();
    }
}

package io.tilefuse.formats.cf;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.Climatology;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.axes.Period;
import io.tilefuse.model.axes.Times;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * An axis such as {@code month} as CF's climatological time, and back. The steps are stamped within one year, and each has
 * bounds from the start of its first occurrence to the end of its last.
 */
final class ClimatologyAxis {
    /** Tells our own exports from other climatologies, which stay axes of dates. */
    private static final String PART = "climatology_by";

    private static final Set<DatePart> CYCLES =
            Set.of(DatePart.SEASON, DatePart.MONTH, DatePart.DAYOFYEAR, DatePart.HOUR);

    /** Leap years are never further apart. */
    private static final int MOST_YEARS_APART = 8;

    private final Climatology dates;
    private final DatePart part;
    private final Calendar calendar;

    /** What the part repeats in: days for hours, and otherwise years. */
    private final DatePart cycle;

    private ClimatologyAxis(Climatology dates) {
        this.dates = dates;
        this.part = dates.part();
        this.calendar = dates.calendar();
        this.cycle = part == DatePart.HOUR ? DatePart.DAY : DatePart.YEAR;
    }

    /** Empty unless the axis has parts of a date that repeat, and knows which dates it was made from. */
    static Optional<Axis> asTime(Axis axis) {
        return Climatology.of(axis)
                .filter(dates -> CYCLES.contains(dates.part()))
                .flatMap(dates -> new ClimatologyAxis(dates)
                        .times(Climatology.values(axis.coordinates().orElseThrow())))
                .map(times -> axis.with(times).renamed("time").withText(PART, axis.name()));
    }

    /** The reverse of {@link #asTime}. */
    static Optional<Axis> fromTime(Axis axis) {
        Optional<Times> times = axis.times()
                .filter(all -> all.bounds().filter(CellBounds::climatological).isPresent());
        return DatePart.named(new Attributes(axis.attributes()).text(PART))
                .flatMap(part -> times.flatMap(
                        all -> Climatology.of(axis.renamed(part.toString())).map(dates -> dates.axis(part.of(all)))));
    }

    private Optional<Times> times(long[] values) {
        long[] lower = new long[values.length];
        long[] upper = new long[values.length];
        for (int n = 0; n < values.length; n++) {
            Optional<Period> first = occurrence(values[n], dates.first(), 1);
            Optional<Period> last = occurrence(values[n], dates.last(), -1);
            if (first.isEmpty() || last.isEmpty()) {
                return Optional.empty();
            }
            lower[n] = first.get().first();
            upper[n] = Math.max(first.get().last(), last.get().last()) + 1;
        }
        long start = cycle.period(calendar, LongStream.of(lower).max().orElseThrow());
        return LongStream.rangeClosed(start, start + MOST_YEARS_APART)
                .mapToObj(turn -> stamps(values, turn))
                .flatMap(Optional::stream)
                .findFirst()
                .map(stamps ->
                        stamps.within(new CellBounds<>(new Times(calendar, lower), new Times(calendar, upper), true)));
    }

    /** The nearest occurrence of a value from an instant on, forwards or backwards. */
    private Optional<Period> occurrence(long value, long from, int direction) {
        long turn = cycle.period(calendar, from);
        return LongStream.rangeClosed(-1, MOST_YEARS_APART)
                .mapToObj(n -> period(value, turn + n * direction))
                .flatMap(Optional::stream)
                .filter(period -> direction > 0 ? period.last() >= from : period.first() <= from)
                .findFirst();
    }

    /** Values that run over the turn, as the months 11, 12 and 1 do, go on into the next year, so that time keeps its order. */
    private Optional<Times> stamps(long[] values, long firstTurn) {
        boolean falls = values.length > 2 && IntStream.range(1, values.length).allMatch(n -> values[n] < values[n - 1]);
        long[] stamps = new long[values.length];
        long turn = firstTurn;
        for (int n = 0; n < values.length; n++) {
            turn += n > 0 && !falls && values[n] <= values[n - 1] ? 1 : 0;
            Optional<Period> period = period(values[n], turn);
            if (period.isEmpty()) {
                return Optional.empty();
            }
            long first = period.get().first();
            stamps[n] = first + (period.get().last() + 1 - first) / 2 / Calendar.DAY * Calendar.DAY;
        }
        return Optional.of(new Times(calendar, stamps));
    }

    /** Where a value falls in a year or a day, if that has it. A year's winter starts in the December before. */
    private Optional<Period> period(long value, long turn) {
        if (value < 0 || value > 366) {
            return Optional.empty();
        }
        long number = part.period(calendar, cycle.start(calendar, turn)) + value - (part == DatePart.HOUR ? 0 : 1);
        Period period = new Period(part.start(calendar, number), part.start(calendar, number + 1) - 1);
        return Optional.of(period).filter(found -> cycle.period(calendar, found.last()) == turn);
    }
}

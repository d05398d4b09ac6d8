package io.tilefuse.model.axes;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The parts of a date, from the coarsest. All but the day of the year are also lengths of time. */
public enum DatePart {
    YEAR,
    /** Counts from 1, for December to February. */
    SEASON,
    MONTH,
    DAY,
    DAYOFYEAR,
    HOUR;

    public static final List<String> SEASONS = List.of("DJF", "MAM", "JJA", "SON");

    public static Optional<DatePart> named(String name) {
        return Stream.of(values()).filter(part -> part.toString().equals(name)).findFirst();
    }

    /** This part of the {@linkplain Times#middle middle} of each step. */
    public int[] of(Times times) {
        return Coordinates.listing(times.size())
                .mapToInt(n -> of(times.calendar(), times.middle(n)))
                .toArray();
    }

    private int of(Calendar calendar, long instant) {
        DateTime time = calendar.dateTime(instant);
        return switch (this) {
            case YEAR -> time.year();
            case SEASON -> time.month() % 12 / 3 + 1;
            case MONTH -> time.month();
            case DAY -> time.day();
            case DAYOFYEAR -> calendar.dayOfYear(instant);
            case HOUR -> time.hour();
        };
    }

    /** The number of the period of this length that holds an instant. Successive periods have successive numbers. */
    public long period(Calendar calendar, long instant) {
        if (months() == 0) {
            return Math.floorDiv(instant, micros());
        }
        DateTime time = calendar.dateTime(instant);
        return Math.floorDiv(time.year() * 12L + time.month() - 1 + lead(), months());
    }

    /** The first instant of a {@link #period}. */
    public long start(Calendar calendar, long period) {
        return months() == 0 ? period * micros() : calendar.startOfMonth(0, (int) (period * months()) + 1 - lead());
    }

    private int months() {
        return switch (this) {
            case YEAR -> 12;
            case SEASON -> 3;
            case MONTH -> 1;
            default -> 0;
        };
    }

    /** How many months before a year its first period begins. */
    private int lead() {
        return this == SEASON ? 1 : 0;
    }

    private long micros() {
        return this == HOUR ? Calendar.HOUR : Calendar.DAY;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

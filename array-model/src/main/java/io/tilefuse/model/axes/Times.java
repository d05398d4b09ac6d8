package io.tilefuse.model.axes;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** Coordinates that are {@linkplain Calendar instants}. */
public final class Times implements Coordinates {
    private static final long serialVersionUID = 1;

    private final Calendar calendar;
    private final long[] instants;
    private final boolean wholeDays;

    /** The array is not copied. */
    public Times(Calendar calendar, long[] instants) {
        this.calendar = calendar;
        this.instants = instants;
        this.wholeDays = Arrays.stream(instants).allMatch(instant -> instant % Calendar.DAY == 0);
    }

    public Calendar calendar() {
        return calendar;
    }

    public long get(long offset) {
        return instants[(int) offset];
    }

    public DateTime dateTime(long offset) {
        return calendar.dateTime(get(offset));
    }

    @Override
    public long size() {
        return instants.length;
    }

    /** ISO 8601, without the time of day if that is midnight all along the axis. */
    @Override
    public String spell(long offset) {
        return wholeDays ? dateTime(offset).date() : dateTime(offset).toString();
    }

    @Override
    public Times pick(long count, LongUnaryOperator offsets) {
        return new Times(
                calendar, Coordinates.listing(count).map(offsets).map(this::get).toArray());
    }

    @Override
    public Optional<Coordinates> followedBy(Coordinates others) {
        if (!(others instanceof Times next) || !sharesCalendar(next)) {
            return Optional.empty();
        }
        return Optional.of(new Times(
                calendar,
                LongStream.concat(Arrays.stream(instants), Arrays.stream(next.instants))
                        .toArray()));
    }

    /** Whether an instant has one date in both. The two Gregorian calendars differ only before the reform. */
    public boolean sharesCalendar(Times other) {
        return calendar == other.calendar || (isGregorian() && other.isGregorian());
    }

    private boolean isGregorian() {
        return calendar == Calendar.PROLEPTIC_GREGORIAN
                || (calendar == Calendar.STANDARD
                        && Arrays.stream(instants).allMatch(instant -> instant >= Calendar.REFORM * Calendar.DAY));
    }

    @Override
    public boolean matches(Coordinates others) {
        return others instanceof Times that && Arrays.equals(instants, that.instants) && sharesCalendar(that);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Times that && calendar == that.calendar && Arrays.equals(instants, that.instants);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(instants);
    }

    @Override
    public String toString() {
        return describe();
    }
}

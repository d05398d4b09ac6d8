package io.tilefuse.model.axes;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Coordinates that are {@linkplain Calendar instants}. */
public final class Times implements Coordinates {
    private static final long serialVersionUID = 1;

    private final Calendar calendar;
    private final long[] instants;
    private final @Nullable CellBounds<Times> bounds;
    private final boolean wholeDays;

    /** The array is not copied. */
    public Times(Calendar calendar, long[] instants) {
        this(calendar, instants, null);
    }

    private Times(Calendar calendar, long[] instants, @Nullable CellBounds<Times> bounds) {
        this.calendar = calendar;
        this.instants = instants;
        this.bounds = bounds;
        this.wholeDays = Arrays.stream(instants).allMatch(instant -> instant % Calendar.DAY == 0);
    }

    /** A step whose bounds are not known has its own instant for both. */
    public Times within(CellBounds<Times> steps) {
        return new Times(calendar, instants, steps);
    }

    @Override
    public Optional<CellBounds<Times>> bounds() {
        return Optional.ofNullable(bounds);
    }

    @Override
    public Times withoutBounds() {
        return new Times(calendar, instants);
    }

    public long start(long offset) {
        return bounds == null ? get(offset) : bounds.lower().get(offset);
    }

    public long end(long offset) {
        return bounds == null ? get(offset) : bounds.upper().get(offset);
    }

    /** Whether a step is known to last, and is not a mere instant. */
    public boolean lasts(long offset) {
        return start(offset) < end(offset);
    }

    /**
     * The instant by which a step belongs to a period: the middle of its bounds, since many models stamp a mean at its
     * end. The middle of thirty Januaries may well be in July, so a climatology goes by its stamps.
     */
    public long middle(long offset) {
        return bounds == null || bounds.climatological()
                ? get(offset)
                : start(offset) + (end(offset) - start(offset)) / 2;
    }

    /** For a message: {@code 2004-02-01 to 2004-03-01}. */
    public String spellBounds(long offset) {
        return bounds == null
                ? spell(offset)
                : bounds.lower().spell(offset) + " to " + bounds.upper().spell(offset);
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
                calendar,
                Coordinates.listing(count).map(offsets).map(this::get).toArray(),
                bounds == null ? null : bounds.map(side -> side.pick(count, offsets)));
    }

    @Override
    public Optional<Coordinates> followedBy(Coordinates others) {
        return others instanceof Times next && sharesCalendar(next) ? Optional.of(and(next)) : Optional.empty();
    }

    private Times and(Times next) {
        return new Times(
                calendar,
                LongStream.concat(Arrays.stream(instants), Arrays.stream(next.instants))
                        .toArray(),
                bounds == null && next.bounds == null ? null : reach().combine(next.reach(), Times::and));
    }

    private CellBounds<Times> reach() {
        return bounds == null ? new CellBounds<>(this, this) : bounds;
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
        return others instanceof Times that
                && Arrays.equals(instants, that.instants)
                && sharesCalendar(that)
                && firstOtherPeriod(that).isEmpty();
    }

    /** The first step that stands for other periods in two lists of one length, as a month's end and the next one's start do. */
    public OptionalLong firstOtherPeriod(Times that) {
        return LongStream.range(0, bounds == null || that.bounds == null ? 0 : size())
                .filter(n -> lasts(n) && that.lasts(n) && !isSamePeriod(n, that, n))
                .findFirst();
    }

    /** Whether two steps share more than half of the longer one. Some files end a day at 23:59:59, and others at 24:00. */
    public boolean isSamePeriod(long offset, Times that, long theirs) {
        long shared = Math.min(end(offset), that.end(theirs)) - Math.max(start(offset), that.start(theirs));
        return shared > Math.max(end(offset) - start(offset), that.end(theirs) - that.start(theirs)) / 2;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Times that
                && calendar == that.calendar
                && Arrays.equals(instants, that.instants)
                && Objects.equals(bounds, that.bounds);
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

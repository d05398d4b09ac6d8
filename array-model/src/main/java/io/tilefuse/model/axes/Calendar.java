package io.tilefuse.model.axes;

import java.time.LocalDate;
import java.time.Month;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The calendars of the CF conventions. An <em>instant</em> is a count of microseconds since the start of 1970-01-01 in
 * one of them. There are no leap seconds, and the year before 1 is 0.
 */
public enum Calendar {
    /** Julian until 1582-10-04, which is followed by the Gregorian 1582-10-15. */
    STANDARD("standard", "gregorian"),
    PROLEPTIC_GREGORIAN("proleptic_gregorian", ""),
    JULIAN("julian", ""),
    NOLEAP("noleap", "365_day"),
    ALL_LEAP("all_leap", "366_day"),
    DAY_360("360_day", "");

    public static final long SECOND = 1_000_000;
    public static final long HOUR = 3600 * SECOND;
    public static final long DAY = 24 * HOUR;

    /** Instants of years within this of 0 fit a {@code long}. */
    public static final int MOST_YEAR = 250_000;

    /** The number of the first Gregorian day. */
    static final long REFORM = LocalDate.of(1582, 10, 15).toEpochDay();

    /** The Julian 1970-01-01 is this many days after the Gregorian one. */
    private static final int JULIAN_LAG = 13;

    private final String spelling;
    private final String synonym;

    Calendar(String spelling, String synonym) {
        this.spelling = spelling;
        this.synonym = synonym;
    }

    public static Optional<Calendar> named(String name) {
        String word = name.strip().toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(calendar ->
                        !word.isEmpty() && (word.equals(calendar.spelling) || word.equals(calendar.synonym)))
                .findFirst();
    }

    /** The instant, if this calendar has the date. */
    public OptionalLong instant(DateTime time) {
        if (Math.abs(time.year()) > MOST_YEAR || time.month() < 1 || time.month() > 12) {
            return OptionalLong.empty();
        }
        long instant = dayNumber(time.year(), time.month(), time.day()) * DAY + time.micros();
        return dateTime(instant).equals(time) ? OptionalLong.of(instant) : OptionalLong.empty();
    }

    /** The instant of a date, or the end of its month if this calendar lacks the day. */
    public long nearestInstant(DateTime time) {
        return instant(time).orElseGet(() -> startOfMonth(time.year(), time.month() + 1));
    }

    /** The first instant of a month. Months before 1 and after 12 are those of other years. */
    public long startOfMonth(int year, int month) {
        return dayNumber(year + Math.floorDiv(month - 1, 12), Math.floorMod(month - 1, 12) + 1, 1) * DAY;
    }

    /** From 1. */
    public int dayOfYear(long instant) {
        return (int) ((instant - startOfMonth(dateTime(instant).year(), 1)) / DAY) + 1;
    }

    public DateTime dateTime(long instant) {
        long day = Math.floorDiv(instant, DAY);
        long micros = Math.floorMod(instant, DAY);
        if (this == STANDARD) {
            return day < REFORM ? JULIAN.dateTime(instant - JULIAN_LAG * DAY) : PROLEPTIC_GREGORIAN.dateTime(instant);
        }
        int year = 1970 + (int) (day * 400 / dayNumber(1970 + 400, 1, 1)) + 1;
        while (dayNumber(year, 1, 1) > day) {
            year--;
        }
        int month = (int) Math.min(12, (day - dayNumber(year, 1, 1)) / 28 + 1);
        while (dayNumber(year, month, 1) > day) {
            month--;
        }
        return new DateTime(year, month, (int) (day - dayNumber(year, month, 1)) + 1, micros);
    }

    /** Days since 1970-01-01. */
    private long dayNumber(int year, int month, int day) {
        long years = year - 1970L;
        return switch (this) {
            case STANDARD -> {
                long gregorian = PROLEPTIC_GREGORIAN.dayNumber(year, month, day);
                yield gregorian >= REFORM ? gregorian : JULIAN.dayNumber(year, month, day) + JULIAN_LAG;
            }
            case PROLEPTIC_GREGORIAN -> LocalDate.of(year, month, 1).toEpochDay() + day - 1;
            case JULIAN -> years * 365 + Math.floorDiv(years + 1, 4) + daysBefore(month, year % 4 == 0) + day - 1;
            case NOLEAP -> years * 365 + daysBefore(month, false) + day - 1;
            case ALL_LEAP -> years * 366 + daysBefore(month, true) + day - 1;
            case DAY_360 -> years * 360 + (month - 1) * 30L + day - 1;
        };
    }

    private static int daysBefore(int month, boolean leap) {
        return Month.of(month).firstDayOfYear(leap) - 1;
    }

    /** As the attribute {@code calendar} spells it. */
    @Override
    public String toString() {
        return spelling;
    }
}

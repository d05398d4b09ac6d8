package io.tilefuse.formats.grib.product;

import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.grib.section.Octets;
import io.tilefuse.model.axes.Calendar;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;

/**
 * When a field holds, as {@linkplain Calendar instants}.
 *
 * @param run when its forecast began, or the time of its analysis
 * @param start of the period that it sums up. For an instant it is the end
 * @param end the time for which it is valid
 * @param statistic what was done over the period, by cfgrib's word such as {@code accum}. It is empty for an instant
 */
public record FieldTime(long run, long start, long end, String statistic) {
    public static final Calendar CALENDAR = Calendar.PROLEPTIC_GREGORIAN;

    static final FieldTime NONE = new FieldTime(0, 0, 0, "");

    private static final int MOST_YEAR = 9999;

    static FieldTime of(LocalDateTime run, LocalDateTime start, LocalDateTime end, String statistic) {
        return new FieldTime(instant(run), instant(start.isAfter(end) ? end : start), instant(end), statistic);
    }

    private static long instant(LocalDateTime time) {
        if (Math.abs(time.getYear()) > MOST_YEAR) {
            throw GribErrors.damaged("a field is dated in the year " + time.getYear());
        }
        return time.toEpochSecond(ZoneOffset.UTC) * Calendar.SECOND;
    }

    /** From a year and the octets that follow it: month, day, hour and minute. */
    static LocalDateTime date(long year, Octets section, int month, int second) {
        try {
            return LocalDateTime.of((int) year, section.at(month), section.at(month + 1), 0, 0)
                    .plusHours(section.at(month + 2))
                    .plusMinutes(section.at(month + 3))
                    .plusSeconds(second);
        } catch (DateTimeException e) {
            throw GribErrors.damaged(
                    "there is no date %d-%d-%d".formatted(year, section.at(month), section.at(month + 1)));
        }
    }

    /** A time after so many of the units of GRIB 2's table 4.4. */
    static LocalDateTime later(LocalDateTime time, long count, int unit) {
        try {
            return switch (unit) {
                case 0 -> time.plusMinutes(count);
                case 1 -> time.plusHours(count);
                case 2 -> time.plusDays(count);
                case 3 -> time.plusMonths(count);
                case 4 -> time.plusYears(count);
                case 5 -> time.plusYears(10 * count);
                case 6 -> time.plusYears(30 * count);
                case 7 -> time.plusYears(100 * count);
                case 10 -> time.plusHours(3 * count);
                case 11 -> time.plusHours(6 * count);
                case 12 -> time.plusHours(12 * count);
                case 13, 254 -> time.plusSeconds(count);
                default -> {
                    if (count != 0) {
                        throw GribErrors.damaged("there is no unit of time with the code " + unit);
                    }
                    yield time;
                }
            };
        } catch (DateTimeException e) {
            throw GribErrors.damaged("a forecast is longer than any calendar");
        }
    }

    public long length() {
        return end - start;
    }

    /** Whether its period reaches back to the start of its forecast, as a running total's does. */
    public boolean isSinceRun() {
        return start == run;
    }

    /** CF's word for the statistic, if it has one. */
    public Optional<String> cellMethod() {
        return Optional.ofNullable(
                Map.of("avg", "mean", "accum", "sum", "max", "maximum", "min", "minimum", "sd", "standard_deviation")
                        .get(statistic));
    }
}

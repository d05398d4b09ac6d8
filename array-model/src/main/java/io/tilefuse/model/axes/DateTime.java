package io.tilefuse.model.axes;

import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * A date and a time of day, in no particular calendar and no zone.
 *
 * @param micros since midnight
 */
public record DateTime(int year, int month, int day, long micros) {
    public int hour() {
        return (int) (micros / Calendar.HOUR);
    }

    /** Such as {@code 2004-02-30}. */
    public String date() {
        return String.format(Locale.ROOT, "%s%04d-%02d-%02d", year < 0 ? "-" : "", Math.abs(year), month, day);
    }

    /** Such as {@code 2004-02-30T06:00:00}. */
    @Override
    public String toString() {
        return date() + "T" + DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(micros * 1000));
    }
}

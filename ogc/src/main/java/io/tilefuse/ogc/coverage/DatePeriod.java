package io.tilefuse.ogc.coverage;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.DateTime;
import io.tilefuse.model.axes.Times;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The milliseconds since 1970 that a written date covers. It is as long as its last part, so {@code 2023-02} is a month.
 *
 * @param last included
 * @param unit the finest part of the date, and of the durations after it
 */
public record DatePeriod(long first, long last, DateUnit unit) {
    /** In a millisecond. An array's {@link Times} count microseconds. */
    public static final long MICROS = 1000;

    /** In milliseconds. */
    public static final double DAY = 86_400_000;

    private static final Pattern ISO = Pattern.compile("(?i)(-?\\d{4,5})(?:-(\\d\\d?)(?:-(\\d\\d?)"
            + "(?:[T ](\\d\\d?)(?::([0-5]\\d)(?::([0-5]\\d)(\\.\\d{1,9})?)?)?(?:([-+ ])(\\d\\d):?(\\d\\d)?)?)?)?)?Z?");
    private static final int ZONE = 8;

    /** Reads a date with an optional zone, and then any durations, which move it. */
    public static DatePeriod parse(String text, Calendar calendar) {
        String[] pieces = text.split("(?=[Pp])", -1);
        DatePeriod period = plain(pieces[0].strip(), calendar);
        for (int n = 1; n < pieces.length; n++) {
            period = period.moved(DateShift.parse(pieces[n]), calendar);
        }
        return period;
    }

    /** Whether a text is meant for a date, and not for one of its later parts or for a label. */
    public static boolean startsWithYear(String text) {
        return text.matches("-?\\d{4}(\\d?[-PZ ].*)?");
    }

    private static DatePeriod plain(String text, Calendar calendar) {
        Matcher parts = ISO.matcher(text);
        if (!parts.matches()) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error("\"%.60s\" is not a date", text)
                    .advise("Write the year first, as in \"2004\", \"2004-02\" or \"2004-02-03T06:30Z\".");
        }
        long seconds = number(parts, 4, 0) * 3600L + number(parts, 5, 0) * 60L + number(parts, 6, 0);
        long fraction = parts.group(7) == null ? 0 : Math.round(Double.parseDouble(parts.group(7)) * 1000);
        long local = calendar.instant(new DateTime(
                                number(parts, 1, 0),
                                number(parts, 2, 1),
                                number(parts, 3, 1),
                                seconds * Calendar.SECOND))
                        .orElseThrow(() ->
                                ErrorCode.NO_SUCH_COORDINATE.error("the %s calendar has no date %s", calendar, text))
                / MICROS;
        // A plus that was not escaped in a URL arrives as a blank.
        long zone = (number(parts, ZONE + 1, 0) * 60L + number(parts, ZONE + 2, 0))
                * ("-".equals(parts.group(ZONE)) ? -60_000 : 60_000);
        DateUnit unit = List.of(DateUnit.values()).get((int)
                IntStream.range(2, ZONE).filter(n -> parts.group(n) != null).count());
        long first = local + fraction - zone;
        return new DatePeriod(first, unit.times(1).move(first, 1, calendar) - 1, unit);
    }

    private static int number(Matcher parts, int group, int otherwise) {
        return parts.group(group) == null ? otherwise : Integer.parseInt(parts.group(group));
    }

    /** A day stays a day, though both its ends may land on the last of a month. */
    private DatePeriod moved(DateShift shift, Calendar calendar) {
        long start = shift.move(first, 1, calendar);
        long end = unit.compareTo(DateUnit.MONTH) <= 0 ? shift.move(last + 1, 1, calendar) - 1 : start + last - first;
        return new DatePeriod(start, end, unit.finer(shift.unit()));
    }

    /** The instant of a number on an axis of dates, which counts days from 1600-12-31. */
    public static long ofDayNumber(double days, Calendar calendar) {
        return DateShift.requireDate(dayZero(calendar) + days * DAY);
    }

    public static double dayNumber(double instant, Calendar calendar) {
        return (instant - dayZero(calendar)) / DAY;
    }

    private static double dayZero(Calendar calendar) {
        return (double) calendar.startOfMonth(1601, 1) / MICROS - DAY;
    }

    /** Such as {@code 2008-01-01T02:01:20.000Z}. */
    public static String spell(long instant, Calendar calendar) {
        DateTime time = calendar.dateTime(instant * MICROS);
        long millis = time.micros() / MICROS;
        return String.format(
                Locale.ROOT,
                "%sT%02d:%02d:%02d.%03dZ",
                time.date(),
                time.hour(),
                millis / 60_000 % 60,
                millis / 1000 % 60,
                millis % 1000);
    }
}

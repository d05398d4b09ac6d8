package io.tilefuse.model.axes;

import io.tilefuse.api.ErrorCode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The instants that a written date covers: {@code 2004} is a year, and {@code 2004-02-03T06} an hour. */
public record Period(long first, long last) {
    private static final Pattern ISO = Pattern.compile(
            "(-?\\d{1,6})(?:[-/](\\d\\d?)(?:[-/](\\d\\d?)"
                    + "(?:[T ](\\d\\d?)(?::([0-5]?\\d)(?::([0-5]?\\d)(\\.\\d{1,9})?)?)?Z?)?)?)?",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern COMPACT = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)");

    private static final int LONGEST_MONTH = 31;

    /** Reads ISO 8601, year first. It is an error if the calendar has no such date. */
    public static Period parse(String text, Calendar calendar) {
        return parse(text, calendar, false);
    }

    /**
     * Reads an end of a range, which may be a day that its month lacks, so that one range serves every calendar. Such a
     * day is an empty period between its month and the next.
     */
    public static Period parseLimit(String text, Calendar calendar) {
        return parse(text, calendar, true);
    }

    private static Period parse(String text, Calendar calendar, boolean isLimit) {
        Matcher compact = COMPACT.matcher(text.strip());
        Matcher parts = ISO.matcher(compact.matches() ? compact.replaceFirst("$1-$2-$3") : text.strip());
        if (!parts.matches()) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error("\"%.60s\" is not a date", text)
                    .advise(
                            "Write the year first, as in \"2004\", \"2004-02\", \"2004-02-03\" or \"2004-02-03T06:30\".");
        }
        long seconds = number(parts, 4, 0) * 3600L + number(parts, 5, 0) * 60L + number(parts, 6, 0);
        long fraction = parts.group(7) == null ? 0 : Math.round(Double.parseDouble(parts.group(7)) * Calendar.SECOND);
        DateTime start = new DateTime(
                number(parts, 1, 0), number(parts, 2, 1), number(parts, 3, 1), seconds * Calendar.SECOND + fraction);
        if (isLimit && isPastItsMonth(start, calendar)) {
            long nextMonth = calendar.startOfMonth(start.year(), start.month() + 1);
            return new Period(nextMonth, nextMonth - 1);
        }
        long first = calendar.instant(start)
                .orElseThrow(() ->
                        ErrorCode.NO_SUCH_COORDINATE.error("the %s calendar has no date %s", calendar, text.strip()));
        long next;
        if (parts.group(3) == null) {
            next = calendar.startOfMonth(start.year(), parts.group(2) == null ? 13 : start.month() + 1);
        } else {
            long[] lengths = {Calendar.DAY, Calendar.HOUR, 60 * Calendar.SECOND, Calendar.SECOND, 1};
            next = first
                    + lengths[
                            (int) IntStream.rangeClosed(4, 7)
                                    .filter(n -> parts.group(n) != null)
                                    .count()];
        }
        return new Period(first, next - 1);
    }

    private static boolean isPastItsMonth(DateTime time, Calendar calendar) {
        return calendar.instant(new DateTime(time.year(), time.month(), 1, time.micros()))
                        .isPresent()
                && time.day() <= LONGEST_MONTH
                && time.day()
                        > calendar.dateTime(calendar.startOfMonth(time.year(), time.month() + 1) - 1)
                                .day();
    }

    private static int number(Matcher parts, int group, int otherwise) {
        return parts.group(group) == null ? otherwise : Integer.parseInt(parts.group(group));
    }

    public boolean contains(long instant) {
        return first <= instant && instant <= last;
    }
}

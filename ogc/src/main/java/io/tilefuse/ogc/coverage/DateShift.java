package io.tilefuse.ogc.coverage;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.DateTime;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An ISO 8601 duration, such as {@code P1Y-2MT6H}.
 *
 * @param unit its last part
 */
public record DateShift(long months, long millis, DateUnit unit) {
    private static final String PART = "(?:([-+]?\\d{1,9})%s)?";
    private static final Pattern ISO = Pattern.compile("(?i)(-)?P(?=.*\\d)"
            + PART.repeat(4).formatted("Y", "M", "W", "D")
            + "(?:T" + PART.repeat(2).formatted("H", "M") + "(?:([-+]?\\d{1,9}(?:\\.\\d{1,3})?)S)?)?");
    private static final List<DateShift> PARTS = List.of(
            DateUnit.YEAR.times(1),
            DateUnit.MONTH.times(1),
            DateUnit.DAY.times(7),
            DateUnit.DAY.times(1),
            DateUnit.HOUR.times(1),
            DateUnit.MINUTE.times(1),
            DateUnit.SECOND.times(1));

    /** No instant lies further from 1970, so that each has a date in every calendar. */
    private static final double MOST_YEARS = 100_000;

    private static final double YEAR_MILLIS = 366 * 86_400_000.0;

    public static DateShift parse(String text) {
        Matcher parts = ISO.matcher(text.strip());
        if (!parts.matches()) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error("\"%.60s\" is not a duration", text)
                    .advise("Write one such as \"P3M\", \"P-1D\" or \"PT6H\".");
        }
        DateShift sum = DateUnit.YEAR.times(0);
        for (int n = 0; n < PARTS.size(); n++) {
            String count = parts.group(n + 2);
            if (count != null) {
                DateShift part = PARTS.get(n);
                double number = Double.parseDouble(count) * (parts.group(1) == null ? 1 : -1);
                sum = new DateShift(
                        sum.months + Math.round(number * (double) part.months),
                        sum.millis + Math.round(number * (double) part.millis),
                        count.contains(".") ? DateUnit.MILLISECOND : part.unit);
            }
        }
        return sum;
    }

    /** An instant, moved so many times. A day that its new month lacks becomes that month's last. */
    public long move(long instant, long times, Calendar calendar) {
        requireDate((double) instant
                + (double) times * (double) millis
                + (double) times * (double) months * YEAR_MILLIS / 12);
        long moved = requireDate((double) instant);
        if (months != 0) {
            DateTime date = calendar.dateTime(instant * DatePeriod.MICROS);
            int month = (int) (date.month() + times * months);
            long day = Math.min(
                    calendar.startOfMonth(date.year(), month) + (date.day() - 1) * Calendar.DAY,
                    calendar.startOfMonth(date.year(), month + 1) - Calendar.DAY);
            moved = (day + date.micros()) / DatePeriod.MICROS;
        }
        return moved + times * millis;
    }

    static long requireDate(double instant) {
        if (!(Math.abs(instant) < MOST_YEARS * YEAR_MILLIS)) {
            throw ErrorCode.NO_SUCH_COORDINATE.error("a date must lie within %,.0f years of 1970", MOST_YEARS);
        }
        return Math.round(instant);
    }
}

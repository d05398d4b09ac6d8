package io.tilefuse.formats.table;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Period;
import io.tilefuse.model.axes.Times;
import java.math.BigDecimal;
import java.time.Month;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A column of dates. Those that start with the year need no more; for the others the whole column shows the order. */
final class Dates {
    private static final Pattern DATE = Pattern.compile(
            "(?:(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)|(\\d\\d?)([-/.])(\\d\\d?)\\5(\\d{4}|\\d\\d)|(\\d{4}-\\d\\d))(?:[T ](\\d\\d?:.*))?");

    private static final Pattern NAMED = Pattern.compile(
            "(?:(\\d\\d?)\\.?[ -])?([a-zA-Z]{3,9})\\.?[ -](?:(\\d\\d?),? )?(\\d{4}|\\d\\d)((?: \\d\\d?:.*)?)");

    private static final Pattern HEADING = Pattern.compile("(?i)date|time|day|yyyymmdd");
    private static final Pattern COMPACT = Pattern.compile("^([12]\\d{3})(0[1-9]|1[0-2])([0-3]\\d)$");

    private static final Pattern GROUPED =
            Pattern.compile("\\+?(\\d\\d)([,.'\u2019\u00a0\u202f ]?)(\\d{3})\\2(\\d{3})(?:[.,]0*)?");
    private static final Pattern SCIENTIFIC = Pattern.compile("\\d[.,]\\d{1,7}0{0,20}[eE]\\+?0*7");

    private Dates() {}

    static boolean looksLikeOne(String label) {
        return DATE.matcher(inDigits(label)).matches();
    }

    static boolean isOne(String heading, String field) {
        return looksLikeOne(spelledOut(heading, field));
    }

    /** A number of eight digits is a date only under a heading that says so. Other labels stay as they are. */
    static String spelledOut(String heading, String label) {
        if (!HEADING.matcher(heading).matches()) {
            return label;
        }
        Matcher date = COMPACT.matcher(plainNumber(label));
        return date.matches() ? date.replaceFirst("$1-$2-$3") : label;
    }

    /** A program that took the dates for numbers writes them as it does those: 20,040,203, 20040203.0 or 2.0040203e7. */
    private static String plainNumber(String label) {
        Matcher grouped = GROUPED.matcher(label);
        if (grouped.matches()) {
            return grouped.replaceFirst("$1$3$4");
        }
        return SCIENTIFIC.matcher(label).matches()
                ? new BigDecimal(label.replace(',', '.')).toBigInteger().toString()
                : label;
    }

    /** All the labels must look like dates. */
    static Times parse(List<String> labels) {
        boolean dayFirst = isDayFirst(labels);
        long[] instants = new long[labels.size()];
        Arrays.setAll(instants, n -> instant(labels.get(n), dayFirst));
        return new Times(Calendar.PROLEPTIC_GREGORIAN, instants);
    }

    private static boolean isDayFirst(List<String> labels) {
        String doubtful = null;
        for (String label : labels) {
            Matcher parts = partsOf(label);
            if (parts.group(4) != null) {
                int first = Integer.parseInt(parts.group(4));
                int second = Integer.parseInt(parts.group(6));
                if (first > 12 || second > 12 || parts.group(5).equals(".")) {
                    return second <= 12;
                }
                doubtful = first != second ? label : doubtful;
            }
        }
        if (doubtful != null) {
            throw refuse(doubtful, "may start with the day or with the month");
        }
        return true;
    }

    private static long instant(String label, boolean dayFirst) {
        Matcher parts = partsOf(label);
        if (parts.group(7) != null && parts.group(7).length() == 2) {
            throw refuse(label, "lacks its century");
        }
        String date = parts.group(4) != null
                ? (dayFirst ? "$7-$6-$4" : "$7-$4-$6")
                : parts.group(8) != null ? "$8" : "$1-$2-$3";
        try {
            String time = parts.group(9) == null ? "" : "T" + parts.group(9).replaceFirst("\\+00:?00$", "");
            return Period.parse(parts.replaceFirst(date) + time, Calendar.PROLEPTIC_GREGORIAN)
                    .first();
        } catch (RasqlException e) {
            throw refuse(label, "is not a Gregorian date and a time in UTC");
        }
    }

    /** Spells {@code 3 Feb 2004}, {@code February 3, 2004} or {@code Feb-2004} in digits. Other labels stay as they are. */
    private static String inDigits(String label) {
        Matcher parts = NAMED.matcher(label);
        if (!parts.matches() || (parts.group(1) != null && parts.group(3) != null)) {
            return label;
        }
        String day = parts.group(1) != null ? parts.group(1) : parts.group(3);
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(parts.group(2).toUpperCase(Locale.ROOT)))
                .map(month -> String.format(Locale.ROOT, "%02d", month.getValue()))
                .map(month -> day == null ? parts.group(4) + "-" + month : day + "." + month + "." + parts.group(4))
                .map(date -> date + parts.group(5))
                .findFirst()
                .orElse(label);
    }

    private static Matcher partsOf(String label) {
        Matcher parts = DATE.matcher(inDigits(label));
        if (!parts.matches()) {
            throw refuse(label, "is not a date");
        }
        return parts;
    }

    private static RasqlException refuse(String label, String cause) {
        return ErrorCode.CONVERSION_FAILED
                .error("'%.60s' in the column of dates %s", label, cause)
                .advise("Write dates as in 2004-02-03 or 2004-02-03T06:30, and remove totals and notes.");
    }
}

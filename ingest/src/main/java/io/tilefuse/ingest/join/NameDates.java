package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A date that a file's name holds, perhaps in several places. The letters are those of {@code DateTimeFormatter}, which
 * itself knows no 30th of February and so cannot read the dates of a model's calendar.
 */
final class NameDates {
    private static final Pattern TOKEN = Pattern.compile("yyyy|uuuu|MMM|MM|DDD|dd|HH|mm|ss|'[^']*'|[TZ]|[^A-Za-z']");
    private static final String PLAIN = "\\d{4}[-._]?\\d\\d[-._]?\\d\\d(?:T\\d{6})??";

    private final String file;
    private final Map<String, Integer> fields = new HashMap<>();

    NameDates(String file) {
        this.file = file;
    }

    /** An expression without groups for the dates of a format. With none they are like 2004-02-03 or 20040203T063000. */
    static String regex(String format) {
        return format.isEmpty()
                ? PLAIN
                : tokens(format).stream()
                        .map(token -> !isField(token)
                                ? Pattern.quote(token.replace("'", ""))
                                : token.equals("MMM") ? "[A-Za-z]{3}" : "\\d{" + token.length() + "}")
                        .collect(Collectors.joining());
    }

    private static List<String> tokens(String format) {
        List<String> tokens =
                TOKEN.matcher(format).results().map(MatchResult::group).toList();
        if (!String.join("", tokens).equals(format)) {
            throw ErrorCode.BAD_IMPORT
                    .error("the pattern has the format %.100s, which is not text, number or that of a date", format)
                    .advise("A date is made of yyyy, MM or MMM, dd, DDD (the day of the year), HH, mm and ss.");
        }
        return tokens;
    }

    private static boolean isField(String token) {
        return token.length() > 1 && Character.isLetter(token.charAt(0));
    }

    /** Takes in a text that matches the format's {@link #regex}. */
    void read(String format, String text) {
        if (format.isEmpty()) {
            String digits = text.replaceAll("\\D", "");
            read("yyyyMMddHHmmss".substring(0, digits.length()), digits);
            return;
        }
        int at = 0;
        for (String token : tokens(format)) {
            String piece = text.substring(at, at + token.replace("'", "").length());
            at += piece.length();
            if (token.equals("MMM")) {
                set(
                        "MM",
                        Stream.of(Month.values())
                                .filter(month -> month.name().regionMatches(true, 0, piece, 0, piece.length()))
                                .findFirst()
                                .orElseThrow(() -> ErrorCode.BAD_IMPORT.error("%s: %s is no month", file, piece))
                                .getValue());
            } else if (isField(token)) {
                set(token.replace('u', 'y'), Integer.parseInt(piece));
            }
        }
    }

    private void set(String field, int value) {
        if (fields.computeIfAbsent(field, key -> value) != value) {
            throw ErrorCode.BAD_IMPORT
                    .error("%s: the name gives two values for %s", file, field)
                    .advise("Put * in the pattern for the date that is not wanted.");
        }
    }

    /** The start of the period that the name gives. */
    String iso() {
        Integer year = fields.get("yyyy");
        if (year == null
                || (fields.containsKey("dd") && !fields.containsKey("MM"))
                || (fields.containsKey("mm") && !fields.containsKey("HH"))) {
            throw ErrorCode.BAD_IMPORT
                    .error(
                            "the date in the pattern leaves out the year, the month of its day or the hour of its minute")
                    .advise("The month is MM and the minute mm, as in {time:yyyyMMddHHmm}.");
        }
        Integer dayOfYear = fields.get("DDD");
        if (dayOfYear != null) {
            if (dayOfYear < 1 || dayOfYear > Year.of(year).length()) {
                throw ErrorCode.BAD_IMPORT.error("%s: the year %d has no day %d", file, year, dayOfYear);
            }
            LocalDate date = LocalDate.ofYearDay(year, dayOfYear);
            set("MM", date.getMonthValue());
            set("dd", date.getDayOfMonth());
        }
        return String.format(
                Locale.ROOT,
                "%04d-%02d-%02dT%02d:%02d:%02d",
                year,
                fields.getOrDefault("MM", 1),
                fields.getOrDefault("dd", 1),
                fields.getOrDefault("HH", 0),
                fields.getOrDefault("mm", 0),
                fields.getOrDefault("ss", 0));
    }
}

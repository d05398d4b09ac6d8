package io.tilefuse.formats.table;

import java.util.List;
import java.util.regex.Pattern;

/** How a table groups the digits of large numbers, as far as its first lines prove it. */
final class DigitGrouping {
    /** What is never a decimal mark. */
    private static final String SURE = "'\u2019\u00a0\u202f";

    private static final Pattern BY_COMMAS =
            Pattern.compile("[-+\u2212]?[1-9]\\d{0,2},\\d{3}((,\\d{3})++(\\.\\d+)?|\\.\\d+)");
    private static final Pattern BY_POINTS =
            Pattern.compile("[-+\u2212]?[1-9]\\d{0,2}\\.\\d{3}((\\.\\d{3})++(,\\d+)?|,\\d+)");
    private static final Pattern GROUPED =
            Pattern.compile("[-+]?[1-9]\\d{0,2}(\\D)\\d{3}(?:\\1\\d{3})*+(?:(?!\\1)[.,]\\d+)?");

    private final String marks;

    /** Only these columns of the rows hold numbers. */
    DigitGrouping(List<TableLine> rows, List<Integer> columns, char separator) {
        List<String> numbers = rows.stream()
                .flatMap(row -> columns.stream()
                        .takeWhile(column -> column < row.fields().size())
                        .map(row::field))
                .toList();
        String proven = numbers.stream().anyMatch(BY_COMMAS.asMatchPredicate())
                ? ","
                : numbers.stream().anyMatch(BY_POINTS.asMatchPredicate()) ? "." : "";
        // Between commas, a blank may as well separate two numbers that have decimal commas.
        this.marks = proven + SURE + (separator == ',' ? "" : " ");
    }

    boolean areGroupedBy(char mark) {
        return marks.indexOf(mark) >= 0;
    }

    /** The number without its grouping. Any other text stays as it is. */
    String ungroup(String text) {
        int at = 1;
        while (at < text.length() && Character.isDigit(text.charAt(at))) {
            at++;
        }
        return at < text.length()
                        && areGroupedBy(text.charAt(at))
                        && GROUPED.matcher(text).matches()
                ? text.replace(text.substring(at, at + 1), "")
                : text;
    }
}

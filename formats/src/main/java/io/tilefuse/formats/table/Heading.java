package io.tilefuse.formats.table;

import io.tilefuse.api.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the first lines tell about a table.
 *
 * @param header the names of the columns, or a line with no fields
 * @param first the first row of cells
 * @param margin the number of empty columns at the left
 * @param labelled whether the column after them holds no cells
 */
record Heading(TableLine header, TableLine first, int margin, boolean labelled) {
    private static final TableLine NONE = new TableLine(0, List.of());

    static Heading of(List<TableLine> sample) {
        // Empty columns at the left are a margin.
        int margin = sample.stream()
                .filter(line -> line.used() > 1 || line.count(FieldKind.NUMBER, 0) > 0)
                .mapToInt(line ->
                        (int) line.fields().stream().takeWhile(String::isEmpty).count())
                .min()
                .orElse(0);
        int width = usualWidth(sample, margin);
        TableLine header = NONE;
        for (int n = 0; n < sample.size(); n++) {
            TableLine line = sample.get(n);
            List<TableLine> rest = sample.subList(n + 1, sample.size());
            if (isSpacer(line, rest)) {
                continue;
            }
            if (header.equals(NONE)
                    && (isHeader(line, margin, width)
                            || numbersTheColumns(line, rest)
                            || NumberedHeader.isOne(line, rest, margin, width))) {
                header = line;
            } else if (isRow(line, margin, width, !header.equals(NONE))
                    && (!header.equals(NONE) || !isNote(line, rest, margin, width))) {
                return of(header, line, rest, margin, width);
            }
        }
        throw ErrorCode.CONVERSION_FAILED
                .error(
                        sample.isEmpty()
                                ? "the table is empty"
                                : "no row of numbers starts in the table's first %d lines",
                        sample.size())
                .advise("Separate the numbers by commas, semicolons, tabs, bars or blanks. Text may label the rows.");
    }

    private static Heading of(TableLine header, TableLine first, List<TableLine> rest, int margin, int width) {
        boolean unnamed = !header.equals(NONE) && header.field(margin).isEmpty();
        boolean labelled = width > margin + 1
                && (unnamed
                        || header.count(FieldKind.NUMBER, 0) > 0
                        || FieldKind.of(first.field(margin)) == FieldKind.TEXT
                        || Dates.looksLikeOne(first.field(margin)));
        int start = labelled ? margin + 1 : margin;
        if (header.equals(NONE) && areYears(first, start) && !rest.isEmpty() && !areYears(rest.get(0), start)) {
            throw first.error("may be a header of years, or a row of cells")
                    .advise("If it is a header, put a letter before each year. If not, add a header above it.");
        }
        if (header.equals(NONE)) {
            NumberedHeader.requireNone(first, rest, start);
        }
        return new Heading(header, first, margin, labelled);
    }

    /** The most common number of fields in use among the lines with numbers, and of those the greatest. */
    private static int usualWidth(List<TableLine> sample, int margin) {
        return sample.stream()
                .filter(line -> line.count(FieldKind.NUMBER, 0) > 0 && !line.isComment())
                .collect(Collectors.groupingBy(TableLine::used, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(margin + 1);
    }

    /** Whether this is an empty row above more text, in a table of one column. */
    private static boolean isSpacer(TableLine line, List<TableLine> rest) {
        return line.fields().equals(List.of(FieldKind.QUOTES))
                && !rest.isEmpty()
                && FieldKind.of(rest.get(0).field(0)) == FieldKind.TEXT;
    }

    private static boolean isHeader(TableLine line, int margin, int width) {
        return width > margin + 1
                && line.used() >= width
                && line.count(FieldKind.NUMBER, 0) == 0
                && line.count(FieldKind.TEXT, margin + 1) >= width - margin - 1;
    }

    /** Whether this is how pandas writes a table with no names: the columns and the rows are numbered from 0. */
    private static boolean numbersTheColumns(TableLine line, List<TableLine> rest) {
        return line.field(0).isEmpty()
                && !rest.isEmpty()
                && IntStream.range(1, line.fields().size())
                        .allMatch(n -> line.field(n).equals(Integer.toString(n - 1)))
                && IntStream.range(0, rest.size())
                        .allMatch(n -> rest.get(n).field(0).equals(Integer.toString(n)));
    }

    /** A line in doubt counts as a row, where it is refused by name, and not as a title, where it would be lost. */
    private static boolean isRow(TableLine line, int margin, int width, boolean belowHeader) {
        if (line.isComment()) {
            return false;
        }
        if (line.count(FieldKind.NUMBER, 0) > 0) {
            return belowHeader
                    || line.count(FieldKind.TEXT, 0) == 0
                    || line.used() >= width
                    || Dates.looksLikeOne(line.field(margin));
        }
        return line.count(FieldKind.TEXT, 0) == 0
                || Dates.looksLikeOne(line.field(margin))
                || (belowHeader && line.fields().stream().anyMatch(Dates::looksLikeOne))
                || (width > margin + 1
                        && line.count(FieldKind.TEXT, margin + 1) == 0
                        && (line.used() > margin + 1
                                || (belowHeader && line.fields().size() >= width)));
    }

    /** Whether a line such as {@code Station,42} stands above a header. */
    private static boolean isNote(TableLine line, List<TableLine> rest, int margin, int width) {
        return FieldKind.of(line.field(margin)) == FieldKind.TEXT
                && rest.stream()
                        .takeWhile(next -> next.count(FieldKind.TEXT, 0) > 0 && !Dates.looksLikeOne(next.field(margin)))
                        .limit(8)
                        .anyMatch(next -> isHeader(next, margin, width))
                && (width == margin + 2 || line.used() < width);
    }

    private static boolean areYears(TableLine line, int start) {
        return line.used() > start + 1
                && IntStream.range(start, line.used())
                        .allMatch(n -> line.field(n).matches("(18|19|20|21)\\d\\d")
                                && Integer.parseInt(line.field(n)) - n == Integer.parseInt(line.field(start)) - start);
    }

    /** Whether the header has the coordinates of the columns, and not their names. */
    boolean isNumbered() {
        return header.count(FieldKind.NUMBER, 0) > 0;
    }

    /** The number of fields that a row may use. */
    int end() {
        return Math.max(first.fields().size(), header.used());
    }

    /** The name of a column, without the mark by which NumPy makes a comment of the header. */
    String name(int column) {
        return column == 0 ? header.field(0).replaceFirst("^#\\s*", "") : header.field(column);
    }
}

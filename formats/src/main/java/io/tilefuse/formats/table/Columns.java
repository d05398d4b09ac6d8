package io.tilefuse.formats.table;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What each column of a table is for. Columns count from 0, and those before the margin are empty.
 *
 * @param label the one that gives the rows' coordinates
 * @param cells those that hold numbers, of which the last may turn out to be empty
 * @param captions those beside the dates that repeat one text, such as a station's name. An array has no place for them
 */
record Columns(Heading heading, OptionalInt label, List<Integer> cells, List<Integer> captions) {
    static Columns of(Heading heading, List<TableLine> rows) {
        int margin = heading.margin();
        List<Integer> dates = IntStream.range(margin, heading.header().used())
                .filter(column -> Dates.isOne(heading.name(column), firstIn(rows, column)))
                .boxed()
                .toList();
        if (dates.size() > 1) {
            throw heading.header()
                    .error(
                            "names two columns of dates, '%.60s' and '%.60s'",
                            heading.name(dates.get(0)), heading.name(dates.get(1)))
                    .advise("Keep the one that labels the rows. If the other holds numbers, give it another name.");
        }
        OptionalInt label = !dates.isEmpty() ? OptionalInt.of(dates.get(0)) : labelsOf(heading, rows);
        List<Integer> cells = new ArrayList<>();
        List<Integer> captions = new ArrayList<>();
        for (int column = margin; column < heading.end(); column++) {
            if (column == label.orElse(-1)) {
                continue;
            }
            boolean before = column < label.orElse(margin);
            // pandas and R number the rows in a first column that has no name.
            boolean rowNumbers =
                    before && column == margin && heading.name(column).isEmpty();
            // After the dates, text is more often a spoilt cell, so there it must be seen to repeat.
            if (FieldKind.of(firstIn(rows, column)) == FieldKind.TEXT
                    && (before || (!dates.isEmpty() && repeats(rows, column)))) {
                captions.add(column);
            } else if (!rowNumbers) {
                cells.add(column);
            }
        }
        if (cells.isEmpty()) {
            throw heading.first().error("has no number beside its labels");
        }
        return new Columns(heading, label, cells, captions);
    }

    /** The one column of words, wherever it stands. Or else the first, if it holds no cells. */
    private static OptionalInt labelsOf(Heading heading, List<TableLine> rows) {
        int[] words = IntStream.range(heading.margin(), heading.end())
                .filter(column -> rows.size() > 1
                        && rows.stream().allMatch(row -> row.isRemark() || FieldKind.isWord(row.field(column))))
                .toArray();
        boolean firstIsText = FieldKind.of(firstIn(rows, heading.margin())) == FieldKind.TEXT;
        if (words.length == 1 && !firstIsText && !heading.isNumbered()) {
            return OptionalInt.of(words[0]);
        }
        return heading.labelled() ? OptionalInt.of(heading.margin()) : OptionalInt.empty();
    }

    static String firstIn(List<TableLine> rows, int column) {
        return rows.stream()
                .filter(row -> !row.isRemark())
                .map(row -> row.field(column))
                .filter(field -> !FieldKind.isMissing(field))
                .findFirst()
                .orElse("");
    }

    private static boolean repeats(List<TableLine> rows, int column) {
        List<String> fields = rows.stream()
                .filter(row -> !row.isRemark())
                .map(row -> row.field(column))
                .toList();
        return fields.size() > 1 && Set.copyOf(fields).size() == 1;
    }

    /** Requires that the row says nothing new in the columns that are left out. */
    void requireNothingLost(TableLine row) {
        for (int column = 0; column < heading.margin(); column++) {
            if (!row.field(column).isEmpty()) {
                throw row.error(
                                "has '%.60s' in column %d, which is empty in the rows above",
                                row.field(column), column + 1)
                        .advise("Give the table a header that names every column.");
            }
        }
        for (int column : captions) {
            String first = heading.first().field(column);
            if (!row.field(column).equals(first)) {
                throw row.error(
                                "has '%.60s' in column %d, where the rows above have '%.60s'",
                                row.field(column), column + 1, first)
                        .advise(
                                "Where no date comes twice, a table is the series of one place. Leave that column out, or save a"
                                        + " file for each place and import them with --pattern '{station}.csv'.");
            }
        }
    }

    /** A sentence for each caption. */
    List<String> omissions() {
        return captions.stream()
                .map(column -> "The column '%.60s' has the same text in every row, and was left out."
                        .formatted(heading.name(column)))
                .toList();
    }
}

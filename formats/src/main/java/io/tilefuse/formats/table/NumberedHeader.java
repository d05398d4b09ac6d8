package io.tilefuse.formats.table;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells a header that is made of numbers, such as the longitudes of a map, from a first row of cells. */
final class NumberedHeader {
    private static final Pattern PLAIN = Pattern.compile("[-+\u2212]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d+)?");

    /** So many numbers are seldom in order by chance. */
    private static final int TELLING = 4;

    private NumberedHeader() {}

    /** Whether the line has a name or nothing in its corner, and then the coordinates of the columns below. */
    static boolean isOne(TableLine line, List<TableLine> rest, int margin, int width) {
        List<TableLine> rows = rest.stream().filter(row -> !row.isRemark()).toList();
        String corner = line.field(margin);
        boolean named = FieldKind.of(corner) == FieldKind.TEXT
                && Character.isLetter(corner.charAt(0))
                && !Dates.looksLikeOne(corner);
        boolean namesAxes = named && Stream.of(cornerNames(corner)).allMatch(AxisHeadings::isUsual);
        double[] across = numbers(line.fields().stream()
                .limit(line.used())
                .skip(margin + 1L)
                .filter(field -> !namesAxes || !FieldKind.isMissing(field)));
        if (across.length < 2 || line.used() < width || rows.isEmpty() || !(named || corner.isEmpty())) {
            return false;
        }
        // A row of totals or a spoilt coordinate must not turn the header into cells. It is refused once it is read.
        boolean startsWithNumber = PLAIN.matcher(rows.get(0).field(margin)).matches();
        double[] down = numbers(rows.stream()
                .map(row -> row.field(margin))
                .filter(field ->
                        !startsWithNumber || PLAIN.matcher(field).matches() || (!named && FieldKind.isMissing(field))));
        if (down.length == 0) {
            // The corner cannot be one of the rows' labels if they are dates, or if it is empty.
            return rows.stream()
                    .allMatch(row -> Dates.isOne(corner, row.field(margin))
                            || (corner.isEmpty() && FieldKind.of(row.field(margin)) == FieldKind.TEXT));
        }
        boolean acrossInOrder = AxisHeadings.areInOrder(across);
        boolean downInOrder = AxisHeadings.areInOrder(down);
        if ((acrossInOrder && downInOrder && down.length > 1) || namesAxes) {
            return true;
        }
        if (!named && ((acrossInOrder && across.length >= TELLING) || (downInOrder && down.length >= TELLING))) {
            throw line.error("may be a header of coordinates, or a row whose first cell is missing")
                    .advise(
                            "If it is a header, write the name of the rows' axis in its first field, such as lat or y. If not, write nan there.");
        }
        return false;
    }

    /** The name of the rows' axis, and that of the columns' if the corner has both, as in {@code lat/lon}. */
    static String[] cornerNames(String corner) {
        String[] names = corner.split(" *[/\\\\] *", -1);
        return names.length == 2 && Stream.of(names).allMatch(name -> name.matches("\\p{L}\\w*"))
                ? names
                : new String[] {corner};
    }

    /** Refuses a first row of whole numbers in order, such as the 0, 1, 2 of pandas, if all the cells below have fractions. */
    static void requireNone(TableLine first, List<TableLine> rest, int start) {
        int end = first.used();
        if (end - start > 2
                && rest.size() > 1
                && IntStream.range(start, end)
                        .allMatch(column -> first.field(column).matches("-?\\d+"))
                && AxisHeadings.areInOrder(numbers(first.fields().subList(start, end).stream()))
                && rest.stream()
                        .flatMap(row -> row.fields().stream().skip(start))
                        .allMatch(field -> FieldKind.isMissing(field) || field.matches(".*[.,]\\d.*"))) {
            throw first.error("may be a header of numbers, or a row of cells")
                    .advise("If it is a header, put a letter before each number. If not, add a header above it.");
        }
    }

    /** Near enough to tell their order, or none if any field is not a number. */
    private static double[] numbers(Stream<String> fields) {
        double[] values = fields.mapToDouble(field -> PLAIN.matcher(field).matches()
                        ? Double.parseDouble(field.replace('\u2212', '-').replace(',', '.'))
                        : Double.NaN)
                .toArray();
        return Arrays.stream(values).anyMatch(Double::isNaN) ? new double[0] : values;
    }
}

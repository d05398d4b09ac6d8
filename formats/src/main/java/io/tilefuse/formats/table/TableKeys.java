package io.tilefuse.formats.table;

import io.tilefuse.model.StopSignal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The columns of a long table, whose rows each hold the cells of one place in a cube.
 *
 * <p>Dates, labels and the numbers under names such as {@code lat} are taken for axes. If rows still share a place,
 * further columns of numbers join them. If one column tells all rows apart, as the dates of a ship's track do, the table
 * is not long.
 *
 * @param axes from left to right
 * @param cells the columns of values
 * @param omitted the names of the columns of text that are not needed to tell rows apart
 */
record TableKeys(List<KeyColumn> axes, List<Integer> cells, List<String> omitted) {
    /** Points that fill less than one in so many places of their grid are scattered, and have no grid. */
    private static final int SCATTERED = 64;

    /** Each column that is tried as an axis is held in memory. */
    private static final int MOST_TRIED = 8;

    static Optional<TableKeys> find(TableBody body) {
        Heading heading = body.heading();
        List<KeyColumn> keys = new ArrayList<>();
        List<Integer> others = new ArrayList<>();
        for (int column = heading.margin(); column < heading.header().used() && !heading.isNumbered(); column++) {
            String name = heading.name(column);
            String first = Columns.firstIn(body.sample(), column);
            if (Dates.isOne(name, first)) {
                keys.add(new KeyColumn(column, name.isEmpty() ? "time" : name, KeyColumn.Kind.DATES));
            } else if (!name.isEmpty() && holdsLabels(body, column)) {
                keys.add(new KeyColumn(column, name, KeyColumn.Kind.LABELS));
            } else if (AxisHeadings.isPlace(name)) {
                keys.add(new KeyColumn(column, name, KeyColumn.Kind.NUMBERS));
            } else if (!name.isEmpty()) { // pandas and R number the rows in a column that has no name.
                others.add(column);
            }
        }
        boolean saysValue =
                others.stream().anyMatch(column -> heading.name(column).equals("value"));
        if (others.isEmpty()
                || (keys.isEmpty() && !saysValue)
                || keys.size() + others.size() < 2
                || (!keys.isEmpty() && keys.size() + others.size() > 2 && startScattered(body, keys))) {
            return Optional.empty();
        }
        Decimals decimals =
                body.decimals(IntStream.range(0, heading.end()).boxed().toList());
        if (!keys.isEmpty()) {
            KeyColumn.read(body, keys, decimals);
        }
        if (keys.isEmpty() || !tellRowsApart(keys)) {
            addNumbers(body, keys, others, decimals);
        }
        List<String> omitted = dropNeedless(keys, others);
        if (!areAxes(keys, others.size() + omitted.size())) {
            return Optional.empty();
        }
        // A height of 2 m in every row is an axis of one step, if it stands among the others.
        int last = keys.stream().mapToInt(KeyColumn::column).max().orElseThrow();
        for (KeyColumn key : tried(
                body,
                others.stream()
                        .filter(column -> column < last && AxisHeadings.isUsual(heading.name(column)))
                        .toList(),
                decimals)) {
            if (key.size() == 1 && others.size() > 1) {
                keys.add(key);
                others.remove(Integer.valueOf(key.column()));
            }
        }
        keys.sort(Comparator.comparingInt(KeyColumn::column));
        return Optional.of(new TableKeys(keys, others.stream().sorted().toList(), omitted));
    }

    /** Text among many numbers is a spoilt cell, and true and false are values. */
    private static boolean holdsLabels(TableBody body, int column) {
        List<String> fields = body.sample().stream()
                .filter(row -> !row.isRemark())
                .map(row -> row.field(column))
                .toList();
        long texts = fields.stream()
                .filter(field -> FieldKind.of(field) == FieldKind.TEXT && !FieldKind.isTruth(field))
                .count();
        return texts > 0
                && texts
                        >= fields.stream()
                                .filter(field -> FieldKind.of(field) == FieldKind.NUMBER)
                                .count();
    }

    private static List<KeyColumn> tried(TableBody body, List<Integer> columns, Decimals decimals) {
        List<KeyColumn> keys = columns.stream()
                .filter(column -> !FieldKind.isTruth(Columns.firstIn(body.sample(), column)))
                .limit(MOST_TRIED)
                .map(column -> new KeyColumn(column, body.heading().name(column), KeyColumn.Kind.NUMBERS))
                .toList();
        if (!keys.isEmpty()) {
            KeyColumn.read(body, keys, decimals);
        }
        return keys;
    }

    /**
     * Adds the columns of numbers that it takes to tell rows apart, if there are such. Values would do that by chance, so a
     * column must have the name of an axis, or else fill the whole cube, as those that we export do.
     */
    private static void addNumbers(TableBody body, List<KeyColumn> keys, List<Integer> others, Decimals decimals) {
        Heading heading = body.heading();
        List<Integer> usual = others.stream()
                .filter(column -> AxisHeadings.isUsual(heading.name(column)))
                .toList();
        for (List<Integer> columns : List.of(usual, others)) {
            List<KeyColumn> more = new ArrayList<>(keys);
            for (KeyColumn key :
                    tried(body, columns.subList(0, Math.min(columns.size(), others.size() - 1)), decimals)) {
                more.add(key);
                if (tellRowsApart(more)) {
                    if (key.size() < key.rows() && (usual.containsAll(columns) || places(more) == key.rows())) {
                        keys.addAll(more.subList(keys.size(), more.size()));
                        others.removeAll(more.stream().map(KeyColumn::column).toList());
                        return;
                    }
                    break;
                }
            }
        }
    }

    /**
     * Takes out what follows from the other axes, as a station's name and position follow from its number. Numbers
     * become values, and text is left out.
     */
    private static List<String> dropNeedless(List<KeyColumn> keys, List<Integer> others) {
        List<KeyColumn> placeless = keys.stream()
                .filter(key -> !AxisHeadings.isPlace(key.name()) || key.size() == 1)
                .toList();
        if (placeless.size() > 1 && placeless.size() < keys.size() && tellRowsApart(placeless)) {
            keys.stream()
                    .filter(key -> !placeless.contains(key) && key.kind() == KeyColumn.Kind.NUMBERS)
                    .forEach(key -> others.add(key.column()));
            keys.removeIf(key -> others.contains(key.column()));
        }
        List<String> omitted = new ArrayList<>();
        for (int n = keys.size() - 1; n >= 0; n--) {
            KeyColumn key = keys.get(n);
            List<KeyColumn> rest =
                    keys.stream().filter(other -> !other.equals(key)).toList();
            boolean spare = key.kind() == KeyColumn.Kind.LABELS
                    || (key.kind() == KeyColumn.Kind.DATES
                            && keys.subList(0, n).stream().anyMatch(other -> other.kind() == key.kind()));
            boolean namesPoints = key.size() == key.rows() && areNumbers(rest);
            if (spare && !namesPoints && !rest.isEmpty() && tellRowsApart(rest)) {
                omitted.add(0, keys.remove(n).name());
            }
        }
        return omitted;
    }

    /** Whether these make a cube, beside so many further columns. */
    private static boolean areAxes(List<KeyColumn> keys, int further) {
        if (keys.isEmpty()) {
            return false;
        }
        int rows = keys.get(0).rows();
        if (keys.stream().anyMatch(key -> key.size() == rows)) {
            // A series is a cube only as we export one: with one value, and at one place or along a meridian or a
            // parallel.
            return further == 1
                    && places(keys) == rows
                    && keys.stream()
                            .anyMatch(key -> AxisHeadings.isDegrees(key.name())
                                    || key.name().startsWith("dim_"));
        }
        if (!areNumbers(keys)) {
            return keys.size() > 1;
        }
        return keys.size() > 1
                && places(keys) <= (tellRowsApart(keys) ? SCATTERED : 2) * (double) rows
                && (tellRowsApart(keys) || keys.stream().anyMatch(key -> AxisHeadings.isDegrees(key.name())));
    }

    private static boolean areNumbers(List<KeyColumn> keys) {
        return keys.stream().allMatch(key -> key.kind() == KeyColumn.Kind.NUMBERS);
    }

    /** Whether the first rows already show a list of points, which may be too long to hold in memory. */
    private static boolean startScattered(TableBody body, List<KeyColumn> keys) {
        int rows = body.sample().size();
        return rows > SCATTERED
                && areNumbers(keys)
                && keys.stream()
                        .allMatch(key -> body.sample().stream()
                                        .map(row -> row.field(key.column()))
                                        .distinct()
                                        .count()
                                == rows);
    }

    private static double places(List<KeyColumn> keys) {
        return keys.stream().mapToDouble(KeyColumn::size).reduce(1, (a, b) -> a * b);
    }

    /** The rows' combinations are numbered anew after each column, so that their numbers stay small. */
    private static boolean tellRowsApart(List<KeyColumn> keys) {
        int rows = keys.get(0).rows();
        if (places(keys) < rows) {
            return false;
        }
        long[] combined = new long[rows];
        int distinct = 1;
        for (KeyColumn key : keys) {
            StopSignal.check();
            Arrays.setAll(combined, row -> combined[row] * key.size() + key.code(row));
            long[] sorted = combined.clone();
            Arrays.sort(sorted);
            int kept = 0;
            for (long combination : sorted) {
                if (kept == 0 || sorted[kept - 1] != combination) {
                    sorted[kept++] = combination;
                }
            }
            int end = kept;
            Arrays.setAll(combined, row -> Arrays.binarySearch(sorted, 0, end, combined[row]));
            distinct = kept;
        }
        return distinct == rows;
    }
}

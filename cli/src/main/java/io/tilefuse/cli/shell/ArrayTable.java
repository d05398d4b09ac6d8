package io.tilefuse.cli.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An array as aligned columns, with its indices around them. Each plane of the last two axes is a table. */
final class ArrayTable {
    private static final Pattern AXIS = Pattern.compile("(-?\\d+):(-?\\d+)");
    private static final String GAP = "  ";

    private record Axis(long lo, long extent) {}

    private final List<Axis> axes;

    /** @param domain such as {@code [0:9,-2:2]} */
    ArrayTable(String domain) {
        this.axes = AXIS.matcher(domain)
                .results()
                .map(bounds -> new Axis(
                        Long.parseLong(bounds.group(1)),
                        Long.parseLong(bounds.group(2)) - Long.parseLong(bounds.group(1)) + 1))
                .toList();
    }

    long cells() {
        return axes.stream().mapToLong(Axis::extent).reduce(1, Math::multiplyExact);
    }

    long rows() {
        return cells() / axes.get(axes.size() - 1).extent();
    }

    /**
     * Columns that do not fit in the width continue in a further table below.
     *
     * @param formatted the cells as {@link Element#writeFormatted} writes them
     */
    String draw(String formatted, int width) {
        List<List<String>> rows = formatted
                .lines()
                .filter(row -> !row.isEmpty())
                .map(ArrayTable::cellsOf)
                .toList();
        int height = axes.size() == 1 ? 1 : (int) axes.get(axes.size() - 2).extent();
        List<String> tables = new ArrayList<>();
        for (int plane = 0; plane * height < rows.size(); plane++) {
            tables.add(title(plane) + plane(rows.subList(plane * height, (plane + 1) * height), width));
        }
        return String.join("\n", tables);
    }

    /** The fields of a struct have the same separator as cells, but stand in braces. */
    private static List<String> cellsOf(String row) {
        return List.of(row.split(", (?![^{]*})"));
    }

    /** The subset that gives this plane. */
    private String title(long plane) {
        String indices = "*:*,*:*]\n";
        long rest = plane;
        for (int axis = axes.size() - 3; axis >= 0; axis--) {
            indices = (axes.get(axis).lo() + rest % axes.get(axis).extent()) + "," + indices;
            rest /= axes.get(axis).extent();
        }
        return axes.size() > 2 ? "[" + indices : "";
    }

    private String plane(List<List<String>> rows, int width) {
        List<String> margin = column("", rows.size(), row -> axes.size() == 1 ? "" : index(axes.size() - 2, row));
        List<String> tables = new ArrayList<>();
        List<List<String>> columns = new ArrayList<>();
        int room = width - margin.get(0).length() - GAP.length();
        int used = 0;
        for (int n = 0; n < rows.get(0).size(); n++) {
            int place = n;
            List<String> column = column(
                    index(axes.size() - 1, n), rows.size(), row -> rows.get(row).get(place));
            int needed = column.get(0).length() + GAP.length();
            if (used > 0 && used + needed > room) {
                tables.add(table(margin, columns, used));
                columns.clear();
                used = 0;
            }
            columns.add(column);
            used += needed;
        }
        tables.add(table(margin, columns, used));
        return String.join("\n", tables);
    }

    private String index(int axis, int offset) {
        return Long.toString(axes.get(axis).lo() + offset);
    }

    /** A heading and cells, all of one width. */
    private static List<String> column(String heading, int height, IntFunction<String> cells) {
        List<String> texts = Stream.concat(
                        Stream.of(heading), IntStream.range(0, height).mapToObj(cells))
                .toList();
        int width = texts.stream().mapToInt(String::length).max().orElseThrow();
        return texts.stream()
                .map(text -> " ".repeat(width - text.length()) + text)
                .toList();
    }

    private static String table(List<String> margin, List<List<String>> columns, int width) {
        StringBuilder table = new StringBuilder();
        for (int row = 0; row < margin.size(); row++) {
            table.append(margin.get(row)).append(" │");
            for (List<String> column : columns) {
                table.append(GAP).append(column.get(row));
            }
            table.append(
                    row > 0 ? "\n" : "\n" + "─".repeat(margin.get(0).length() + 1) + "┼" + "─".repeat(width) + "\n");
        }
        return table.toString();
    }
}

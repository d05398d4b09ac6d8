package io.tilefuse.cli.output;

import io.tilefuse.api.Description;
import io.tilefuse.api.FileDescription;
import io.tilefuse.api.ImportReport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Descriptions as people read them. */
public final class DescriptionText {
    private static final int MOST_VALUE_LENGTH = 100;
    private static final int MOST_LABELS = 8;

    private DescriptionText() {}

    /** A row for each collection and view. The axes and the size are those of its first array. */
    public static String list(List<Description> collections) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("COLLECTION", "ARRAYS", "AXES", "CELLS", "SIZE"));
        for (Description collection : collections) {
            if (!collection.query().isEmpty()) {
                rows.add(List.of(collection.name(), "view", "", "", ""));
                continue;
            }
            Optional<Description.Array> first = collection.arrays().stream().findFirst();
            String more = collection.arrayCount() > 1 ? " (first)" : "";
            rows.add(List.of(
                    collection.name(),
                    Long.toString(collection.arrayCount()),
                    first.map(array -> array.axes().stream()
                                    .map(axis -> (axis.name() + " " + (axis.hi() - axis.lo() + 1)).strip())
                                    .toList())
                            .map(axes -> String.join(", ", axes) + more)
                            .orElse(String.join(", ", collection.axisNames())),
                    collection.cellType(),
                    first.map(array -> size(array.bytes()) + (array.files() > 0 ? " (linked)" : more))
                            .orElse("")));
        }
        return table("", rows);
    }

    public static String of(Description collection) {
        boolean isView = !collection.query().isEmpty();
        StringBuilder text = new StringBuilder(table(
                "",
                List.of(List.of(collection.name() + ": " + (isView ? "a view of " : "")
                        + counted(collection.arrayCount(), "array")
                        + (collection.cellType().isEmpty() ? "" : " of " + collection.cellType())))));
        collection
                .query()
                .lines()
                .forEach(line -> text.append("  ").append(visible(line)).append('\n'));
        for (Description.Array array : collection.arrays()) {
            text.append(isView ? "\nArray" : "\nArray " + array.oid())
                    .append(" over ")
                    .append(array.domain())
                    .append('\n');
            text.append(of(array));
        }
        long rest = collection.arrayCount() - collection.arrays().size();
        return text.append(rest > 0 ? "\nNot shown: " + counted(rest, "array") + ".\n" : "")
                .toString();
    }

    public static String ofFiles(List<FileDescription> variables) {
        return variables.stream()
                .map(each -> visible(each.files() + ": " + (each.variable().isEmpty() ? "" : each.variable() + " ")
                                + each.array().domain() + " of " + each.cellType())
                        + "\n" + of(each.array())
                        + each.notes().stream()
                                .map(note -> "  " + visible(note) + "\n")
                                .collect(Collectors.joining()))
                .collect(Collectors.joining("\n"));
    }

    /** Where the cells lie, which those of a view do nowhere. */
    private static List<List<String>> storage(Description.Array array) {
        List<List<String>> facts = new ArrayList<>();
        if (array.tiling().equals("view")) {
            return facts;
        }
        facts.add(List.of(
                "size", size(array.bytes()) + (array.hasHoles() && array.files() == 0 ? ", without the holes" : "")));
        String extents = array.tileExtents().stream().map(String::valueOf).collect(Collectors.joining(" x "));
        facts.add(
                array.files() > 0
                        ? List.of("cells", "in " + counted(array.files(), "file") + ", in chunks of " + extents)
                        : List.of(
                                "tiling",
                                array.tiling() + ", " + counted(array.tiles(), "tile") + " of about " + extents));
        if (!array.overviews().isEmpty()) {
            facts.add(List.of(
                    "overviews",
                    array.overviews().stream().map(step -> "1:" + step).collect(Collectors.joining(", "))));
        }
        return facts;
    }

    private static String of(Description.Array array) {
        List<List<String>> facts = new ArrayList<>(storage(array));
        if (!array.crs().isEmpty()) {
            facts.add(List.of("CRS", array.crs()));
        }
        for (Description.Band band : array.bands()) {
            if (!band.name().isEmpty()) {
                facts.add(List.of(band.name(), band.type()));
            }
            band.attributes().forEach((name, value) -> facts.add(List.of(band.name() + ":" + name, value)));
        }
        array.attributes().forEach((name, value) -> facts.add(List.of(":" + name, value)));
        return axes(array.axes()) + "\n" + table("  ", facts);
    }

    public static String of(ImportReport report) {
        String counts = "%s added, %d replaced, %d skipped"
                .formatted(counted(report.added(), "file"), report.replaced(), report.skipped());
        return (report.dryRun() ? "Dry run, so nothing has changed. Otherwise: " : "") + counts + ".\n"
                + report.notes().stream().map(note -> visible(note) + "\n").collect(Collectors.joining())
                + visible(report.collection() + ": " + report.domain() + " of " + report.cellType()) + "\n"
                + axes(report.axes());
    }

    private static String axes(List<Description.Axis> axes) {
        return table(
                "  ",
                axes.stream()
                        .map(axis -> List.of(axis.name(), axis.lo() + ":" + axis.hi(), coordinates(axis)))
                        .toList());
    }

    private static String coordinates(Description.Axis axis) {
        String own = ownCoordinates(axis);
        return axis.kind().equals("curvilinear")
                ? (axis.first().isEmpty() ? "" : own + ", ") + "on a curvilinear grid"
                : own;
    }

    private static String ownCoordinates(Description.Axis axis) {
        if (!axis.labels().isEmpty() && axis.labels().size() <= MOST_LABELS) {
            return String.join(", ", axis.labels());
        }
        return (axis.first().equals(axis.last()) ? axis.first() : axis.first() + " to " + axis.last())
                + (axis.unit().isEmpty() ? "" : " " + axis.unit())
                + (axis.step().isEmpty() ? "" : ", step " + axis.step())
                + (axis.calendar().isEmpty() ? "" : ", " + axis.calendar() + " calendar");
    }

    private static String table(String indent, List<List<String>> rows) {
        List<List<String>> cells = rows.stream()
                .map(row -> row.stream().map(cell -> brief(visible(cell))).toList())
                .toList();
        int[] widths = new int[cells.isEmpty() ? 0 : cells.get(0).size()];
        cells.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length())));
        return cells.stream()
                .map(row -> IntStream.range(0, widths.length)
                                .mapToObj(column -> row.get(column)
                                        + " "
                                                .repeat(widths[column]
                                                        - row.get(column).length()))
                                .collect(Collectors.joining("  ", indent, ""))
                                .stripTrailing()
                        + "\n")
                .collect(Collectors.joining());
    }

    /** A file's attributes must not steer the terminal. */
    public static String visible(String text) {
        return text.replaceAll("\\p{Cc}+", " ");
    }

    private static String brief(String text) {
        return text.codePointCount(0, text.length()) <= MOST_VALUE_LENGTH
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MOST_VALUE_LENGTH)) + "...";
    }

    private static String counted(long count, String thing) {
        return count + " " + thing + (count == 1 ? "" : "s");
    }

    private static String size(long bytes) {
        int thousands = (Long.toString(bytes).length() - 1) / 3;
        return thousands == 0
                ? bytes + " B"
                : String.format(
                        Locale.ROOT,
                        "%.1f %cB",
                        (double) bytes / Math.pow(1000, thousands),
                        " kMGTPE".charAt(thousands));
    }
}

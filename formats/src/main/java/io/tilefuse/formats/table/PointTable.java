package io.tilefuse.formats.table;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.geometry.feature.Feature;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a table with a row for each point. Two columns have its place, and the others are its properties. */
public final class PointTable {
    private static final int MOST_FIELDS = 1 << 21;

    /** An identifier such as 00433 stays a text. */
    private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,14}");

    private final TableLines lines;
    private final TableLine header;
    private final int x;
    private final int y;
    private final boolean inDegrees;

    private PointTable(TableLines lines, TableLine header, int x, int y) {
        this.lines = lines;
        this.header = header;
        this.x = x;
        this.y = y;
        this.inDegrees = AxisHeadings.isDegrees(name(header, x));
    }

    /** Empty if no line near the start names the columns of a place. Whatever is above that line is a title. */
    public static Optional<Features> read(Bytes text) {
        return TableLines.underEachSeparator(text)
                .flatMap(lines -> lines.sample().stream().flatMap(line -> headedBy(line, lines).stream()))
                .findFirst()
                .map(PointTable::features);
    }

    private static Optional<PointTable> headedBy(TableLine line, TableLines lines) {
        for (List<Pattern> names : AxisHeadings.MAP_COLUMNS) {
            int[] xs = columns(line, names.get(0));
            int[] ys = columns(line, names.get(1));
            if (xs.length > 0 && ys.length > 0) {
                if (xs.length + ys.length > 2) {
                    int[] twice = xs.length > 1 ? xs : ys;
                    throw line.error("has both '%.60s' and '%.60s'", line.field(twice[0]), line.field(twice[1]))
                            .advise("Rename the column that does not give the points' places.");
                }
                return Optional.of(new PointTable(lines, line, xs[0], ys[0]));
            }
        }
        return Optional.empty();
    }

    private static int[] columns(TableLine line, Pattern names) {
        return IntStream.range(0, line.used())
                .filter(column -> names.matcher(name(line, column)).matches())
                .toArray();
    }

    /** NumPy makes a comment of the header. */
    private static String name(TableLine header, int column) {
        return column == 0 ? header.field(0).replaceFirst("^#\\s*", "") : header.field(column);
    }

    private Features features() {
        List<TableLine> rows = rows();
        Decimals decimals = new Decimals(new DigitGrouping(rows, List.of(x, y), lines.separator()));
        List<Feature> points = new ArrayList<>();
        for (TableLine row : rows) {
            double[] place = {coordinate(decimals, row, x, 2 * Axis.TURN), coordinate(decimals, row, y, 90)};
            points.add(new Feature(List.of(new Figure(false, List.of(place))), new LinkedHashMap<>()));
        }
        // Degrees have no thousands, so 48,125 leaves no doubt.
        if (!inDegrees) {
            decimals.finish(lines.separator());
        }
        IntStream.range(0, header.used())
                .filter(column -> !name(header, column).isEmpty())
                .forEach(column -> addProperty(column, rows, points));
        return new Features(points, inDegrees ? Optional.of("EPSG:4326") : Optional.empty());
    }

    private List<TableLine> rows() {
        List<TableLine> rows = new ArrayList<>();
        lines.forEach(line -> {
            StopSignal.check();
            if (line.number() <= header.number() || line.isRemark() || (rows.isEmpty() && hasUnits(line))) {
                return;
            }
            if (line.fields().size() < header.used()) {
                throw TableBody.uneven(line, header);
            }
            if (line.used() > header.used()) {
                throw TableBody.uneven(
                        new TableLine(header.number(), header.fields().subList(0, header.used())), line);
            }
            rows.add(new TableLine(line.number(), List.copyOf(line.fields().subList(0, header.used()))));
            if ((long) rows.size() * header.used() > MOST_FIELDS) {
                throw ErrorCode.LIMIT_EXCEEDED
                        .error("a table of points may have at most %,d fields", MOST_FIELDS)
                        .advise("Leave out the columns that are not needed, or send it in parts.");
            }
        });
        return rows;
    }

    private boolean hasUnits(TableLine line) {
        return IntStream.of(x, y)
                .mapToObj(line::field)
                .allMatch(field ->
                        FieldKind.of(field) == FieldKind.TEXT && field.chars().noneMatch(Character::isDigit));
    }

    private double coordinate(Decimals decimals, TableLine row, int column, double mostDegrees) {
        if (FieldKind.isMissing(row.field(column))) {
            throw row.error("has no %.60s", name(header, column))
                    .advise("Give each point its place, and remove totals and notes below the table.");
        }
        double value = decimals.readFinite(row, column).doubleValue();
        if (inDegrees && Math.abs(value) > mostDegrees) {
            throw row.error("has '%.60s', which is no %s", row.field(column), column == x ? "longitude" : "latitude")
                    .advise("Are the two columns swapped? Coordinates that are not in degrees go under x and y.");
        }
        return value;
    }

    private void addProperty(int column, List<TableLine> rows, List<Feature> points) {
        String name = name(header, column);
        boolean whole =
                rows.stream().allMatch(row -> WHOLE.matcher(row.field(column)).matches());
        for (int n = 0; n < rows.size(); n++) {
            String field = rows.get(n).field(column);
            if (!field.isEmpty()) {
                points.get(n)
                        .properties()
                        .putIfAbsent(name, whole ? Attribute.of(Double.parseDouble(field)) : Attribute.of(field));
            }
        }
    }
}

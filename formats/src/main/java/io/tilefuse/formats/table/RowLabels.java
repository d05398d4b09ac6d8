package io.tilefuse.formats.table;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Gathers the column that labels the rows, and makes an axis of it. */
final class RowLabels {
    static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 3;

    /** A string, and its places in a list and in a set. */
    static final int OVERHEAD_BYTES = 96;

    private final Heading heading;
    private final int column;
    private final String name;
    private final List<String> labels = new ArrayList<>();
    /** Whether the labels are numbers under a header of numbers, and so coordinates. */
    private final boolean numeric;

    private final List<Number> numbers = new ArrayList<>();

    private final Decimals decimals;
    private long bytes;

    RowLabels(Heading heading, int column, Decimals decimals) {
        this.decimals = decimals;
        this.heading = heading;
        this.column = column;
        this.name = heading.isNumbered() ? NumberedHeader.cornerNames(heading.name(column))[0] : heading.name(column);
        String first = heading.first().field(column);
        this.numeric = heading.isNumbered() && FieldKind.of(first) == FieldKind.NUMBER && !Dates.isOne(name, first);
    }

    void add(TableLine row) {
        String label = row.legible(column);
        bytes += OVERHEAD_BYTES + 2L * label.length();
        if (labels.size() == Coordinates.MOST_LISTED || bytes > MOST_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("the table has too many labelled rows: more than %d", labels.size())
                    .advise("There may be 2^24 labels, in a third of the heap. Raise -Xmx, or split the table.");
        }
        if (numeric) {
            numbers.add(decimals.readFinite(row, column));
            labels.add(numbers.get(numbers.size() - 1).toString().replaceFirst("\\.0$", ""));
        } else {
            labels.add(Dates.spelledOut(name, label));
        }
    }

    Axis axis() {
        if (numeric) {
            requireDistinct();
            return AxisHeadings.axis(name.isEmpty() ? "row" : name, numbers);
        }
        if (labels.stream().anyMatch(Dates::looksLikeOne)) {
            return Axis.of(name.isEmpty() ? "time" : name, distinct(Dates.parse(labels)));
        }
        if (IntStream.range(0, labels.size()).allMatch(n -> labels.get(n).equals(Integer.toString(n)))) {
            return Axis.named("row");
        }
        if (heading.header().fields().isEmpty()
                && labels.size() > 1
                && labels.stream().skip(1).allMatch(label -> FieldKind.of(label) != FieldKind.TEXT)) {
            throw heading.first()
                    .error("starts with '%.60s', but the rows below start with numbers", labels.get(0))
                    .advise(
                            "If it is a header, put a letter before each name that is a number. Leave a missing number empty.");
        }
        return Axis.of(name.isEmpty() ? "row" : name, distinct(new Labels(labels)));
    }

    private Coordinates distinct(Coordinates coordinates) {
        requireDistinct();
        return coordinates;
    }

    private void requireDistinct() {
        Set<String> seen = new HashSet<>();
        for (String label : labels) {
            if (!seen.add(label)) {
                throw ErrorCode.CONVERSION_FAILED
                        .error("column %d labels more than one row '%.60s'", column + 1, label)
                        .advise(
                                "Give each label one row. Or, under a header, add a column that tells such rows apart.");
            }
        }
    }
}

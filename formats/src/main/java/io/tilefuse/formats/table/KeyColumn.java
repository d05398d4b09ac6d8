package io.tilefuse.formats.table;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Times;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column that may be an axis of a long table: its distinct values, and for each row which of them it has. */
final class KeyColumn {
    /** What a row takes in each key: its code, and its place in the copies that are sorted. */
    private static final int ROW_BYTES = 3 * Long.BYTES;

    enum Kind {
        DATES,
        LABELS,
        NUMBERS
    }

    private final int column;
    private final String name;
    private final Kind kind;
    private final Map<Object, Integer> codes = new HashMap<>();
    private final List<Object> values = new ArrayList<>();
    private int[] rows = new int[16];
    private int count;

    /** The first row that has no value here. */
    private @Nullable TableLine gap;

    KeyColumn(int column, String name, Kind kind) {
        this.column = column;
        this.name = name;
        this.kind = kind;
    }

    /** Fills the columns, in one pass over the table. */
    static void read(TableBody body, List<KeyColumn> keys, Decimals decimals) {
        body.forEach(row -> {
            long bytes = 0;
            for (KeyColumn key : keys) {
                key.add(row, decimals);
                bytes += (long) key.count * ROW_BYTES + (long) key.size() * RowLabels.OVERHEAD_BYTES;
            }
            if (bytes > RowLabels.MOST_BYTES || keys.get(0).count > CellPlaces.MOST_ROWS) {
                throw tooMany(row);
            }
        });
    }

    static RasqlException tooMany(TableLine row) {
        return ErrorCode.LIMIT_EXCEEDED
                .error("the table has too many labelled rows, from line %d on", row.number())
                .advise("There may be 2^27, in a third of the heap. Raise -Xmx, or split the table.");
    }

    private void add(TableLine row, Decimals decimals) {
        // NA is also a country.
        String field = row.field(column);
        boolean absent = kind == Kind.LABELS ? field.isEmpty() : FieldKind.isMissing(field);
        if (absent && gap == null) {
            gap = row;
        }
        Object value = absent
                ? ""
                : kind == Kind.NUMBERS
                        ? canonical(decimals.read(row, column))
                        : kind == Kind.DATES ? field : row.legible(column);
        if (count == rows.length) {
            rows = Arrays.copyOf(rows, 2 * count);
        }
        rows[count++] = codes.computeIfAbsent(value, unseen -> {
            values.add(unseen);
            return values.size() - 1;
        });
    }

    /** Makes 10 and 10.0 one value. */
    private static Number canonical(Number number) {
        double real = number.doubleValue();
        if (real == Math.rint(real) && Math.abs(real) < 0x1p53) {
            return number.longValue();
        }
        return number;
    }

    int column() {
        return column;
    }

    String name() {
        return name;
    }

    Kind kind() {
        return kind;
    }

    /** The number of distinct values. */
    int size() {
        return values.size();
    }

    int rows() {
        return count;
    }

    int code(int row) {
        return rows[row];
    }

    /**
     * An axis, and for each code its offset there.
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Placed(Axis axis, int[] offsets) {}

    /** Dates rise. So do numbers, unless they first appear in falling order. Labels stay as they first appear. */
    Placed place() {
        if (gap != null) {
            throw gap.error("has no '%.60s', which says where its cells belong", name)
                    .advise("Write it in every row, or remove the row.");
        }
        List<String> texts = values.stream().map(String::valueOf).toList();
        if (kind == Kind.LABELS) {
            return new Placed(
                    Axis.of(name, new Labels(texts)), IntStream.range(0, size()).toArray());
        }
        if (kind == Kind.DATES) {
            Times given = Dates.parse(
                    texts.stream().map(text -> Dates.spelledOut(name, text)).toList());
            long[] instants = IntStream.range(0, size())
                    .mapToLong(given::get)
                    .sorted()
                    .distinct()
                    .toArray();
            return new Placed(
                    Axis.of(name, new Times(given.calendar(), instants)),
                    IntStream.range(0, size())
                            .map(code -> Arrays.binarySearch(instants, given.get(code)))
                            .toArray());
        }
        List<Number> numbers = values.stream().map(Number.class::cast).toList();
        double[] reals = numbers.stream().mapToDouble(Number::doubleValue).toArray();
        if (!Arrays.stream(reals).allMatch(Double::isFinite)) {
            throw ErrorCode.CONVERSION_FAILED.error("the column '%.60s' has an infinite coordinate", name);
        }
        List<Integer> order = new ArrayList<>(IntStream.range(0, size()).boxed().toList());
        if (!AxisHeadings.areInOrder(reals)) {
            order.sort(Comparator.comparingDouble(code -> reals[code]));
        }
        int[] offsets = new int[size()];
        IntStream.range(0, size()).forEach(offset -> offsets[order.get(offset)] = offset);
        return new Placed(
                AxisHeadings.axis(name, order.stream().map(numbers::get).toList()), offsets);
    }
}

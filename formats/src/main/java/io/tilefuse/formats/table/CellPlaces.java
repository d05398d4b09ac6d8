package io.tilefuse.formats.table;

import io.tilefuse.api.ErrorCode;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Which row of a long table holds each cell of its cube. Cells count from 0, with the last axis fastest. */
final class CellPlaces {
    private static final int ROW_BITS = 27;
    static final int MOST_ROWS = (1 << ROW_BITS) - 1;

    /** Importing takes time for every cell, so a cube beyond this size must have a row for one in so many of them. */
    private static final long SMALL_CUBE = 1 << 24;

    private static final int MOST_CELLS_PER_ROW = 256;

    private final long[] extents;

    /** Each has a cell's number in its upper bits and its row in the lower ones. They rise. */
    private final long[] entries;

    /** Receives the row of a cell. */
    interface Visitor {
        void visit(int offset, int row);
    }

    CellPlaces(List<KeyColumn> keys, List<KeyColumn.Placed> axes) {
        int rows = keys.get(0).rows();
        this.extents = axes.stream()
                .mapToLong(axis -> IntStream.of(axis.offsets()).max().orElseThrow() + 1L)
                .toArray();
        if (Arrays.stream(extents).asDoubleStream().reduce(1, (a, b) -> a * b)
                > (double) Math.max(SMALL_CUBE, (long) MOST_CELLS_PER_ROW * rows)) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error(
                            "the table's %d rows would leave a cube of %s cells nearly empty",
                            rows, Arrays.toString(extents))
                    .advise("If its points are scattered, give each a label, in a column such as station.");
        }
        this.entries = new long[rows];
        for (int row = 0; row < rows; row++) {
            long cell = 0;
            for (int axis = 0; axis < extents.length; axis++) {
                cell = cell * extents[axis]
                        + axes.get(axis).offsets()[keys.get(axis).code(row)];
            }
            entries[row] = cell << ROW_BITS | row;
        }
        Arrays.sort(entries);
    }

    long[] extents() {
        return extents.clone();
    }

    /** The first row that is for the same cell as an earlier one. */
    OptionalInt firstRepeat() {
        return IntStream.range(1, entries.length)
                .filter(n -> entries[n] >> ROW_BITS == entries[n - 1] >> ROW_BITS)
                .map(n -> (int) (entries[n] & MOST_ROWS))
                .min();
    }

    /** Visits those of a run of cells that have a row, each with its offset in the run. */
    void forEach(long first, int count, Visitor visitor) {
        int found = Arrays.binarySearch(entries, first << ROW_BITS);
        for (int n = found < 0 ? -found - 1 : found;
                n < entries.length && entries[n] >> ROW_BITS < first + count;
                n++) {
            visitor.visit((int) ((entries[n] >> ROW_BITS) - first), (int) (entries[n] & MOST_ROWS));
        }
    }
}

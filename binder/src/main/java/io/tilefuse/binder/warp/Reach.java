package io.tilefuse.binder.warp;

import io.tilefuse.model.remap.Remapper;
import io.tilefuse.model.remap.TapTable;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** Collects the rows and columns of a source that some taps lie in, as offsets. */
final class Reach {
    /** Columns that lie closer together than this are fetched as one, with those between them. */
    private static final int NEAR = 64;

    private final BitSet columns = new BitSet();
    private int firstRow = Integer.MAX_VALUE;
    private int lastRow = -1;

    void addRow(int row) {
        firstRow = Math.min(firstRow, row);
        lastRow = Math.max(lastRow, row);
    }

    /** From one to another, in either order. */
    void addColumns(int one, int other) {
        columns.set(Math.min(one, other), Math.max(one, other) + 1);
    }

    /** A box for each run of columns, as on the two sides of the date line, cut into parts of about so many cells. */
    List<Remapper.SourcePart> parts(long cells, Function<Domain, TapTable> taps) {
        List<Remapper.SourcePart> parts = new ArrayList<>();
        for (int first = columns.nextSetBit(0); first >= 0 && lastRow >= 0; ) {
            int end = columns.nextClearBit(first);
            int next = columns.nextSetBit(end);
            while (next >= 0 && next - end < NEAR) {
                end = columns.nextClearBit(next);
                next = columns.nextSetBit(end);
            }
            Domain box = Domain.of(new long[] {firstRow, first}, new long[] {lastRow, end - 1L});
            long rows = Math.min(box.extent(0), Math.max((long) Math.sqrt((double) cells), cells / box.extent(1)));
            for (Domain part : new Grid(Domain.ofExtents(rows, cells / rows).movedTo(box.origin())).cut(box)) {
                parts.add(new Remapper.SourcePart(part, () -> taps.apply(part)));
            }
            first = next;
        }
        return parts;
    }
}

package io.tilefuse.engine.statement;

import io.tilefuse.engine.task.Resources;
import io.tilefuse.formats.raw.RawArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * The tiles that a statement writes, in <em>rows</em> that are each computed as one box. A row is one tile, unless the
 * cells come from an upload. That has long lines, of which a tile takes a short piece each, at the cost of a system call.
 * Tiles that lie side by side then share those calls.
 */
final class TileRows {
    private static final long MOST_ROW_BYTES = 8 << 20;
    private static final int LEAST_ROWS_PER_THREAD = 4;

    private final List<Domain> boxes;
    private final double bytes;

    /** The number of each row's first box, and then the count of boxes. Empty if each box is a row. */
    private final int[] starts;

    TileRows(Plan plan, List<Domain> boxes, Resources resources) {
        this.boxes = boxes;
        int wantedRows = LEAST_ROWS_PER_THREAD * resources.workers().threads();
        if (boxes.size() < 2 * wantedRows || !readsRawCells(plan)) {
            this.starts = new int[0];
            this.bytes = 0;
            return;
        }
        long rowBytes = Math.min(MOST_ROW_BYTES, resources.memory() / (2L * wantedRows));
        this.starts = starts(boxes, rowBytes / plan.cellType().bytes(), boxes.size() / wantedRows);
        this.bytes = 2.0 * resources.workers().threads() * rowBytes;
    }

    private static boolean readsRawCells(Plan plan) {
        return plan.root().supplies().stream()
                .flatMap(supply -> supply.array().stream())
                .anyMatch(RawArray.class::isInstance);
    }

    private static int[] starts(List<Domain> boxes, long mostCells, int mostBoxes) {
        IntStream.Builder starts = IntStream.builder().add(0);
        Domain row = boxes.get(0);
        for (int n = 1, first = 0; n < boxes.size(); n++) {
            Domain box = boxes.get(n);
            if (n - first < mostBoxes && row.cells() + box.cells() <= mostCells && continues(row, box)) {
                row = row.hull(box);
            } else {
                starts.add(n);
                first = n;
                row = box;
            }
        }
        return starts.add(boxes.size()).build().toArray();
    }

    /** Whether a box follows a row along the last axis, and is level with it on all others. */
    private static boolean continues(Domain row, Domain box) {
        int last = box.dimension() - 1;
        return last > 0
                && box.lo(last) - 1 == row.hi(last)
                && box.with(last, row.lo(last), row.hi(last)).equals(row);
    }

    /** The memory that the rows under way take. */
    double bytes() {
        return bytes;
    }

    /** The box around each row. */
    List<Domain> hulls() {
        return starts.length == 0
                ? boxes
                : IntStream.range(0, starts.length - 1).mapToObj(this::hull).toList();
    }

    private Domain hull(int row) {
        return boxes.get(starts[row]).hull(boxes.get(starts[row + 1] - 1));
    }

    /** Hands over the tiles of a row. */
    void cut(int row, Tile cells, BiConsumer<Domain, Tile> receiver) {
        if (starts.length == 0) {
            receiver.accept(boxes.get(row), cells);
            return;
        }
        for (Domain box : boxes.subList(starts[row], starts[row + 1])) {
            receiver.accept(box, Tiles.crop(cells, hull(row), box));
        }
    }
}

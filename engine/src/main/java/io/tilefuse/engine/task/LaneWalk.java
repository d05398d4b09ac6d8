package io.tilefuse.engine.task;

import io.tilefuse.engine.rank.LaneScan;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import java.util.ArrayList;
import java.util.List;

/** Goes through one tile of a ranking's values, and tells the lane of each: its place in a region of the results. */
final class LaneWalk implements LaneScan.LaneTile {
    private record Start(Domain box, int cell, int lane) {}

    private final Channel values;
    private final long[] cellSteps;
    private final long[] laneSteps;
    private final List<Start> starts = new ArrayList<>();

    /** A step along each axis of the space adds so much to the cell, and to the lane. */
    LaneWalk(Channel values, long[] cellSteps, long[] laneSteps) {
        this.values = values;
        this.cellSteps = cellSteps;
        this.laneSteps = laneSteps;
    }

    /** Adds a box of the space, whose first value has this cell and this lane. */
    void add(Domain box, int cell, int lane) {
        starts.add(new Start(box, cell, lane));
    }

    @Override
    public Channel values() {
        return values;
    }

    @Override
    public void forEachRow(LaneScan.RowVisitor visitor) {
        for (Start start : starts) {
            walk(order(start.box), 0, start.box, start.cell, start.lane, visitor);
        }
    }

    /**
     * A row is cells that lie side by side. The rows of the same lanes follow each other, so that what is kept for those
     * stays in the processor's cache.
     */
    private int[] order(Domain box) {
        int[] order = new int[box.dimension()];
        int row = 0;
        for (int axis = 1; axis < order.length; axis++) {
            row = box.extent(axis) > 1 && (box.extent(row) == 1 || cellSteps[axis] < cellSteps[row]) ? axis : row;
        }
        int outer = 0;
        int inner = order.length - 1;
        order[inner] = row;
        for (int axis = 0; axis < order.length; axis++) {
            if (axis != row) {
                order[laneSteps[axis] == 0 ? --inner : outer++] = axis;
            }
        }
        return order;
    }

    private void walk(int[] order, int depth, Domain box, int cell, int lane, LaneScan.RowVisitor visitor) {
        int cellStep = (int) cellSteps[order[depth]];
        int laneStep = (int) laneSteps[order[depth]];
        int extent = (int) box.extent(order[depth]);
        if (depth == order.length - 1) {
            visitor.visit(cell, cellStep, lane, laneStep, extent);
            return;
        }
        for (int n = 0; n < extent; n++) {
            walk(order, depth + 1, box, cell + n * cellStep, lane + n * laneStep, visitor);
        }
    }
}

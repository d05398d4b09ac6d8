package io.tilefuse.engine.run;

import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.reuse.PieceShape;
import io.tilefuse.engine.reuse.ResultCache;
import io.tilefuse.engine.reuse.StageReuse;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.task.FragmentRunner;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;

/**
 * Cuts a condenser's space into the boxes whose states are kept. Small ones fit more windows, and an update spoils
 * less. So each is one task, unless that is too little work to pay for its handling and for the room of its state.
 */
final class PieceGrid {
    private static final double LEAST_COST = 64 * ResultCache.HANDLING;

    /** A request with another stride computes single steps of a piece. */
    private static final double LEAST_STEP_COST = 16 * ResultCache.HANDLING;

    private static final double LEAST_COST_PER_BYTE = 128;
    private static final long MOST_PIECES = 1 << 14;

    private PieceGrid() {}

    static Grid of(Stage stage, Grid tasks, StageReuse recall, Workers workers) {
        Domain space = stage.grouping()
                .map(by -> stage.space().with(by.groupAxis(), 0, 0))
                .orElse(stage.space());
        Domain unit = tasks.unit();
        for (int axis = space.dimension() - 1; axis >= stage.kept(); axis--) {
            while (unit.hi(axis) < space.hi(axis)) {
                long count = new Grid(unit).count(space);
                // Halving their number must leave enough to keep the threads busy.
                if (count <= MOST_PIECES
                        && (count < (long) workers.threads() * FragmentRunner.TASKS_PER_THREAD
                                || pays(stage, clipped(unit, space), axis, recall))) {
                    return new Grid(unit);
                }
                unit = unit.with(axis, unit.lo(axis), unit.hi(axis) + unit.extent(axis));
            }
        }
        return new Grid(unit);
    }

    private static Domain clipped(Domain unit, Domain space) {
        return Domain.ofExtents(unit.extents()).intersection(space).orElseThrow();
    }

    private static boolean pays(Stage stage, Domain piece, int growingAxis, StageReuse recall) {
        PieceShape shape = recall.shape();
        double cost = recall.cost(piece);
        double bytes = (double) shape.cellsOf(stage, piece).cells() * Atom.bytesOf(stage.outputTypes());
        boolean thinSteps =
                shape.held() > shape.kept() && growingAxis > 0 && cost < LEAST_STEP_COST * (double) piece.extent(0);
        return cost >= Math.max(LEAST_COST, LEAST_COST_PER_BYTE * bytes) && (!thinSteps || cost >= 16 * LEAST_COST);
    }
}

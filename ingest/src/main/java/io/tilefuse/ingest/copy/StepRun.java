package io.tilefuse.ingest.copy;

import io.tilefuse.ingest.join.VariablePlacement;
import io.tilefuse.ingest.join.VariablePlacement.Step;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Steps of a source that follow each other both in the file and in the array.
 *
 * @param from where they lie in the file, with its axes in the array's order
 * @param to where they lie in the array
 */
record StepRun(VariablePlacement placement, Domain from, Domain to) {
    /** Joins steps where it can. Those of one source must come together, and in order. */
    static List<StepRun> of(List<Step> steps, Function<Step, Domain> target) {
        List<StepRun> slabs = new ArrayList<>();
        for (Step step : steps) {
            VariablePlacement placement = step.placement();
            int axis = placement.stepAxis();
            Domain whole = placement.inCubeOrder(placement.source().domain());
            StepRun next = new StepRun(
                    placement, axis < 0 ? whole : whole.with(axis, step.number(), step.number()), target.apply(step));
            if (!slabs.isEmpty() && next.follows(slabs.get(slabs.size() - 1))) {
                StepRun last = slabs.remove(slabs.size() - 1);
                next = new StepRun(placement, last.from.hull(next.from), last.to.hull(next.to));
            }
            slabs.add(next);
        }
        return slabs;
    }

    private boolean follows(StepRun other) {
        int axis = placement.stepAxis();
        return placement.equals(other.placement)
                && from.lo(axis) == other.from.hi(axis) + 1
                && to.lo(axis) == other.to.hi(axis) + 1;
    }

    /** Where a box of the file would lie in the array, if all of it moved as this slab does. */
    Domain carry(Domain box) {
        long[] origin = box.origin();
        Arrays.setAll(origin, axis -> origin[axis] + to.lo(axis) - from.lo(axis));
        return box.movedTo(origin);
    }
}

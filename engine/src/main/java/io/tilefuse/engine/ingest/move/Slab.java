package io.tilefuse.engine.ingest.move;

import io.tilefuse.engine.ingest.plan.Placement;
import io.tilefuse.engine.ingest.plan.Placement.Step;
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
record Slab(Placement placement, Domain from, Domain to) {
    /** Joins steps where it can. Those of one source must come together, and in order. */
    static List<Slab> of(List<Step> steps, Function<Step, Domain> target) {
        List<Slab> slabs = new ArrayList<>();
        for (Step step : steps) {
            Placement placement = step.placement();
            int axis = placement.stepAxis();
            Domain whole = placement.inCubeOrder(placement.source().domain());
            Slab next = new Slab(
                    placement, axis < 0 ? whole : whole.with(axis, step.number(), step.number()), target.apply(step));
            if (!slabs.isEmpty() && next.follows(slabs.get(slabs.size() - 1))) {
                Slab last = slabs.remove(slabs.size() - 1);
                next = new Slab(placement, last.from.hull(next.from), last.to.hull(next.to));
            }
            slabs.add(next);
        }
        return slabs;
    }

    private boolean follows(Slab other) {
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

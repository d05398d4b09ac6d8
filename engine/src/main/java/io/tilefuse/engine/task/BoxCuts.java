package io.tilefuse.engine.task;

import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Ways to cut a box of a fragment's space in two, so that a read comes nearer to lying in one tile. */
final class BoxCuts {
    private BoxCuts() {}

    /** Cuts along a face of a region that the box meets but does not lie in. */
    static List<Domain> atFace(Domain box, Domain region) {
        int axis = firstAxisOutside(box, region);
        return before(
                box, axis, (box.lo(axis) < region.lo(axis) ? region.lo(axis) : region.hi(axis) + 1) - box.lo(axis));
    }

    /**
     * Cuts where a read crosses a face of a tile that its image meets but does not lie in.
     *
     * <p>If one loop moves the coordinate, that cut is exact. If several do, as in {@code a[p + q]}, the steps of the
     * one that moves it most fall into three runs: before the face, astride it, and past it. The first or the last run
     * is cut off. When only the middle one is left, the shortest loop is halved, until one loop alone remains.
     */
    static List<Domain> atTile(Domain box, Access read, Domain image, Domain tile) {
        int face = firstAxisOutside(image, tile);
        Linear coordinate = read.coordinates().get(face);
        long room = (image.lo(face) < tile.lo(face) ? tile.lo(face) - 1 : tile.hi(face)) - image.lo(face);
        int main = coordinate.mainAxis(box).orElseThrow();
        long step = Math.abs(coordinate.factor(main));
        long steps = box.extent(main);
        long spread = image.extent(face) - 1 - step * (steps - 1);
        long run = (room >= spread ? room - spread : room) / step + 1;
        if (run < steps) {
            return before(box, main, coordinate.factor(main) > 0 ? run : steps - run);
        }
        int shortest = IntStream.range(0, box.dimension())
                .filter(axis -> coordinate.factor(axis) != 0 && box.extent(axis) > 1)
                .boxed()
                .min(Comparator.comparingLong(box::extent))
                .orElseThrow();
        return before(box, shortest, box.extent(shortest) / 2);
    }

    /** Cuts a box that meets several boxes of a grid, at the middle face of the axis that has the most. */
    static List<Domain> onGrid(Domain box, Grid grid) {
        Domain steps = grid.steps(box);
        int axis = IntStream.range(0, steps.dimension())
                .boxed()
                .max(Comparator.comparingLong(steps::extent))
                .orElseThrow();
        long face = grid.unit().lo(axis)
                + (steps.lo(axis) + steps.extent(axis) / 2) * grid.unit().extent(axis);
        return before(box, axis, face - box.lo(axis));
    }

    private static List<Domain> before(Domain box, int axis, long offset) {
        long cut = box.lo(axis) + offset;
        return List.of(box.with(axis, box.lo(axis), cut - 1), box.with(axis, cut, box.hi(axis)));
    }

    private static int firstAxisOutside(Domain inner, Domain outer) {
        int axis = 0;
        while (inner.lo(axis) >= outer.lo(axis) && inner.hi(axis) <= outer.hi(axis)) {
            axis++;
        }
        return axis;
    }
}

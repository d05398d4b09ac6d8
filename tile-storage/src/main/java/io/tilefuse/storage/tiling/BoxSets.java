package io.tilefuse.storage.tiling;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Set operations on boxes. */
public final class BoxSets {
    private BoxSets() {}

    /** Disjoint boxes that cover just the cells of the region that none of the others has. The others may overlap. */
    public static List<Domain> subtract(Domain region, List<Domain> others) {
        List<Domain> rest = new ArrayList<>();
        partition(region, others, covered -> {}, rest::add);
        return rest;
    }

    /** Disjoint boxes that cover just the cells of the given ones, and end only where one of those does. */
    static List<Domain> union(List<Domain> boxes) {
        List<Domain> union = new ArrayList<>();
        if (!boxes.isEmpty()) {
            partition(hull(boxes), boxes, union::add, free -> {});
        }
        return union;
    }

    /**
     * Sorts the region into covered and free boxes. What lies outside the hull of the others is peeled off first, so
     * that it stays in a few large pieces. The hull is then halved at one of their faces, until one box covers a part.
     */
    private static void partition(Domain region, List<Domain> others, Consumer<Domain> covered, Consumer<Domain> free) {
        List<Domain> inside = clip(others, region);
        if (inside.isEmpty()) {
            free.accept(region);
            return;
        }
        Domain hull = hull(inside);
        peel(region, hull).forEach(free);
        if (inside.contains(hull)) {
            covered.accept(hull);
            return;
        }
        int axis = 0;
        long[] faces = {};
        for (int candidate = 0; candidate < hull.dimension(); candidate++) {
            long[] found = innerFaces(hull, inside, candidate);
            if (found.length > faces.length) {
                axis = candidate;
                faces = found;
            }
        }
        long cut = faces[faces.length / 2];
        partition(hull.with(axis, hull.lo(axis), cut - 1), inside, covered, free);
        partition(hull.with(axis, cut, hull.hi(axis)), inside, covered, free);
    }

    /** The coordinates within the hull at which a box starts or has just ended, in order. */
    private static long[] innerFaces(Domain hull, List<Domain> boxes, int axis) {
        long[] faces = new long[2 * boxes.size()];
        int count = 0;
        for (Domain box : boxes) {
            if (box.lo(axis) > hull.lo(axis)) {
                faces[count++] = box.lo(axis);
            }
            if (box.hi(axis) < hull.hi(axis)) {
                faces[count++] = box.hi(axis) + 1;
            }
        }
        Arrays.sort(faces, 0, count);
        return Arrays.copyOf(faces, count);
    }

    /** At most two boxes per axis that make up the outer box without the inner one. */
    static List<Domain> peel(Domain outer, Domain inner) {
        List<Domain> shell = new ArrayList<>();
        Domain rest = outer;
        for (int axis = 0; axis < outer.dimension(); axis++) {
            if (rest.lo(axis) < inner.lo(axis)) {
                shell.add(rest.with(axis, rest.lo(axis), inner.lo(axis) - 1));
            }
            if (rest.hi(axis) > inner.hi(axis)) {
                shell.add(rest.with(axis, inner.hi(axis) + 1, rest.hi(axis)));
            }
            rest = rest.with(axis, inner.lo(axis), inner.hi(axis));
        }
        return shell;
    }

    /** The parts of the boxes that lie in the region. */
    static List<Domain> clip(List<Domain> boxes, Domain region) {
        List<Domain> parts = new ArrayList<>();
        for (Domain box : boxes) {
            if (region.contains(box)) {
                parts.add(box);
            } else {
                box.intersection(region).ifPresent(parts::add);
            }
        }
        return parts;
    }

    static Domain hull(List<Domain> boxes) {
        long[] lo = boxes.get(0).origin();
        long[] hi = lo.clone();
        for (Domain box : boxes) {
            for (int axis = 0; axis < lo.length; axis++) {
                lo[axis] = Math.min(lo[axis], box.lo(axis));
                hi[axis] = Math.max(hi[axis], box.hi(axis));
            }
        }
        return Domain.of(lo, hi);
    }

    /** The box grown to the nearest lines of the grid, as far as coordinates go. */
    public static Domain gridBoxAround(Grid grid, Domain box) {
        long[] lo = new long[box.dimension()];
        long[] hi = new long[lo.length];
        for (int axis = 0; axis < lo.length; axis++) {
            long anchor = grid.unit().lo(axis);
            long extent = grid.unit().extent(axis);
            lo[axis] = Math.max(-Domain.MOST_COORDINATE, box.lo(axis) - Math.floorMod(box.lo(axis) - anchor, extent));
            hi[axis] =
                    Math.min(Domain.MOST_COORDINATE, box.hi(axis) + Math.floorMod(anchor - 1 - box.hi(axis), extent));
        }
        return Domain.of(lo, hi);
    }
}

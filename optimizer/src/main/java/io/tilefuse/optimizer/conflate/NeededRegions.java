package io.tilefuse.optimizer.conflate;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Read;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/**
 * Finds for each node of a fragment the box of its space in which that node's value can matter. The first branch of a
 * {@code select} on a test of bounds matters only inside those bounds. That keeps {@code extend} and {@code concat} of
 * a trimmed array from fetching the tiles that lie beyond the trim.
 */
final class NeededRegions {
    private final List<Index> axes;
    private final Domain space;
    private final Map<Expr, Domain> needed = new HashMap<>();
    private final Map<Expr, Optional<Domain>> whereTrue = new HashMap<>();

    /** The nodes come each after its operands, and include the roots. */
    NeededRegions(List<Index> axes, List<Expr> nodes, List<Expr> roots) {
        this.axes = axes;
        this.space = Index.space(axes);
        roots.forEach(root -> needed.put(root, space));
        for (int n = nodes.size() - 1; n >= 0; n--) {
            if (nodes.get(n) instanceof Apply apply) {
                of(apply).ifPresent(box -> passDown(apply, box));
            }
        }
    }

    Optional<Domain> of(Expr node) {
        return Optional.ofNullable(needed.get(node));
    }

    private void passDown(Apply apply, Domain box) {
        for (int n = 0; n < apply.operands().size(); n++) {
            Expr operand = apply.operand(n);
            boolean guarded = apply.primitive() == Primitive.SELECT && n == 1;
            Optional<Domain> part = guarded ? whereTrue(apply.operand(0)).flatMap(box::intersection) : Optional.of(box);
            part.ifPresent(region -> needed.merge(operand, region, (a, b) -> a.contains(b) ? a : a.hull(b)));
        }
    }

    private Optional<Domain> whereTrue(Expr condition) {
        Optional<Domain> box = whereTrue.get(condition);
        if (box == null) {
            box = Optional.of(space);
            if (condition instanceof Apply both && both.primitive() == Primitive.AND) {
                box = whereTrue(both.operand(0))
                        .flatMap(left -> whereTrue(both.operand(1)).flatMap(left::intersection));
            } else if (condition instanceof Read test && test.source() instanceof Leaf.Box bounds) {
                for (int axis = 0; axis < test.operands().size(); axis++) {
                    Expr coordinate = test.operands().get(axis);
                    Interval allowed = bounds.domain().interval(axis);
                    box = box.flatMap(wider -> narrowed(wider, coordinate, allowed));
                }
            }
            whereTrue.put(condition, box);
        }
        return box;
    }

    /** Bisects on the coordinate's range, so that it serves a scale's coordinate as well as an affine one. */
    private Optional<Domain> narrowed(Domain box, Expr coordinate, Interval allowed) {
        if (coordinate.free().size() != 1) {
            return Optional.of(box);
        }
        Index index = coordinate.free().get(0);
        int axis = axes.indexOf(index);
        Predicate<Interval> mayHit =
                part -> new Integers(Map.of(index, part)).range(coordinate).intersects(allowed);
        long before = longestRun(box.extent(axis), n -> !mayHit.test(new Interval(box.lo(axis), box.lo(axis) + n - 1)));
        long after = longestRun(box.extent(axis), n -> !mayHit.test(new Interval(box.hi(axis) - n + 1, box.hi(axis))));
        return before + after >= box.extent(axis)
                ? Optional.empty()
                : Optional.of(box.with(axis, box.lo(axis) + before, box.hi(axis) - after));
    }

    /** The greatest length up to {@code most} that passes a test which all shorter ones pass too. */
    private static long longestRun(long most, LongPredicate passes) {
        long good = 0;
        long bad = most + 1;
        for (long length = 1; bad - good > 1; length = good + (bad - good) / 2) {
            if (passes.test(length)) {
                good = length;
            } else {
                bad = length;
            }
        }
        return good;
    }
}

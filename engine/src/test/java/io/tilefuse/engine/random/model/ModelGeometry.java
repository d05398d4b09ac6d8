package io.tilefuse.engine.random.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Operations that move cells and compute nothing. */
public final class ModelGeometry {
    private ModelGeometry() {}

    /** Gives each point of a box the cell at another point of the source, or the fill value if that is outside. */
    private static ModelValue gather(ModelValue source, Box box, UnaryOperator<long[]> origin) {
        return ModelValue.of(source.type(), box, source.nulls(), (band, cell) -> {
            int from = source.box().numberOf(origin.apply(box.pointAt(cell)));
            return from < 0 ? source.nulls().fill(source.type().kind(band)) : source.at(band, from);
        });
    }

    public static ModelValue cellAt(ModelValue source, long[] point) {
        int from = source.box().numberOf(point);
        return ModelValue.of(
                source.type(),
                Box.SCALAR,
                source.nulls(),
                (band, cell) -> from < 0 ? source.nulls().fill(source.type().kind(band)) : source.shown(band, from));
    }

    /** Trims to a box, and drops the axes that are not kept. */
    public static ModelValue subset(ModelValue source, Box box, List<Integer> kept) {
        ModelRefusal.unless(
                source.box().numberOf(box.lows()) >= 0 && source.box().numberOf(box.pointAt(box.cells() - 1)) >= 0,
                "the subset is outside the domain");
        Box rest = Box.between(kept.size(), n -> box.low(kept.get(n)), n -> box.high(kept.get(n)));
        return new ModelValue(
                source.type(), rest, source.nulls(), extend(source, box).numbers());
    }

    public static ModelValue extend(ModelValue source, Box box) {
        return gather(source, box, point -> point);
    }

    public static ModelValue shift(ModelValue source, long[] vector) {
        return source.movedTo(Box.point(vector.length, axis -> source.box().low(axis) + vector[axis]));
    }

    public static ModelValue scale(ModelValue source, Box box) {
        Box from = source.box();
        return gather(
                source,
                box,
                point -> Box.point(
                        point.length,
                        axis -> from.low(axis) + (point[axis] - box.low(axis)) * from.extent(axis) / box.extent(axis)));
    }

    public static ModelValue scale(ModelValue source, double[] factors) {
        Box from = source.box();
        long[] lows = Box.point(from.axes(), axis -> (long) Math.floor(factors[axis] * from.low(axis)));
        long[] ends = Box.point(from.axes(), axis -> (long) Math.floor(factors[axis] * (from.high(axis) + 1) + 1e-6));
        return scale(
                source, Box.between(from.axes(), axis -> lows[axis], axis -> Math.max(lows[axis], ends[axis] - 1)));
    }

    public static ModelValue flip(ModelValue source, int axis) {
        return gather(source, source.box(), point -> {
            point[axis] = source.box().low(axis) + source.box().high(axis) - point[axis];
            return point;
        });
    }

    /** Orders the slices by their keys, of which there is one for each coordinate. Equal ones keep their order. */
    public static ModelValue sort(ModelValue source, int axis, List<Number> keys, boolean descending) {
        Undecided.when(keys.stream().anyMatch(key -> Double.isNaN(key.doubleValue())), "NaN has no place in an order");
        Comparator<Number> order = (a, b) -> Binary.LESS.holds(a, b) ? -1 : Binary.LESS.holds(b, a) ? 1 : 0;
        List<Integer> slices =
                new ArrayList<>(IntStream.range(0, keys.size()).boxed().toList());
        slices.sort(Comparator.comparing(keys::get, descending ? order.reversed() : order));
        long low = source.box().low(axis);
        return gather(source, source.box(), point -> {
            point[axis] = low + slices.get((int) (point[axis] - low));
            return point;
        });
    }

    public static ModelValue concat(ModelValue first, ModelValue second, int along) {
        ModelRefusal.unless(first.type().kinds().equals(second.type().kinds()), "concat needs equal types");
        Box head = first.box();
        Box tail = new Box(
                Box.point(head.axes(), axis -> axis == along ? head.high(axis) + 1 : head.low(axis)),
                second.box().extents());
        Box box = Box.between(head.axes(), head::low, tail::high);
        return ModelValue.of(first.type(), box, first.nulls().union(second.nulls()), (band, cell) -> {
            long[] point = box.pointAt(cell);
            int inHead = head.numberOf(point);
            return inHead >= 0 ? first.at(band, inHead) : second.at(band, tail.numberOf(point));
        });
    }

    /** The stored array after an update with a source that has as many axes. */
    public static ModelValue update(ModelValue target, ModelValue source) {
        ModelRefusal.unless(target.type().kinds().equals(source.type().kinds()), "update needs equal types");
        Box old = target.box();
        Box written = source.box();
        Box box = Box.between(
                old.axes(),
                axis -> Math.min(old.low(axis), written.low(axis)),
                axis -> Math.max(old.high(axis), written.high(axis)));
        Nulls skipped = source.nulls().isEmpty() ? target.nulls() : source.nulls();
        return ModelValue.of(target.type(), box, target.nulls(), (band, cell) -> {
            long[] point = box.pointAt(cell);
            Number before = old.numberOf(point) < 0 ? null : target.at(band, old.numberOf(point));
            Number after = written.numberOf(point) < 0 ? null : source.at(band, written.numberOf(point));
            if (after == null || !skipped.has(after)) {
                return after == null ? before : after;
            }
            return before == null ? target.nulls().fill(target.type().kind(band)) : before;
        });
    }
}

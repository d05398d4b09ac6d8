package io.tilefuse.engine.random;

import io.tilefuse.engine.random.model.Box;
import io.tilefuse.engine.random.model.Kind;
import io.tilefuse.engine.random.model.ModelGeometry;
import io.tilefuse.engine.random.model.Undecided;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random reads whose place depends on iterators. The indices come first, and then an array that suits them. */
record Reads(Generator generator, Dice dice) {
    /** One cell, which at the border may be outside the array. */
    Term cell(RandomScope scope) {
        List<RandomIndex> indices = scope.isClosed() || dice.oneIn(3) ? scattered(scope) : aligned(scope);
        int border = dice.below(2);
        Term source = source(
                scope,
                Box.point(indices.size(), axis -> Math.max(1, indices.get(axis).span() - 2 * border)));
        List<RandomIndex> placed = IntStream.range(0, source.box().axes())
                .mapToObj(axis -> (axis < indices.size() ? indices.get(axis) : RandomIndex.constant(0))
                        .startingAt(source.box().low(axis) + (dice.oneIn(4) ? dice.between(-1, 2) : -border)))
                .toList();
        return cell(scope, source, placed);
    }

    Term cell(RandomScope scope, Term source, List<RandomIndex> point) {
        return Term.of(
                source.text() + "["
                        + Term.list(point.size(), axis -> point.get(axis).text()) + "]",
                RandomIndex.outermost(point),
                scope,
                iterators -> ModelGeometry.cellAt(
                        source.sample(),
                        Box.point(point.size(), axis -> point.get(axis).at(iterators))));
    }

    /** The iterators in their order: one after the other, or added up as in a stencil. */
    private List<RandomIndex> aligned(RandomScope scope) {
        List<RandomIndex> all = scope.coordinates();
        if (all.size() <= 4 && dice.oneIn(2)) {
            List<RandomIndex> order = new ArrayList<>(all);
            Collections.rotate(order, dice.oneIn(2) ? 0 : dice.below(all.size()));
            return order;
        }
        List<RandomIndex> sums = new ArrayList<>(scope.variables().get(0));
        for (List<RandomIndex> variable :
                scope.variables().subList(1, scope.variables().size())) {
            for (int n = 1; n <= Math.min(variable.size(), sums.size()); n++) {
                sums.set(sums.size() - n, sums.get(sums.size() - n).plus(variable.get(variable.size() - n)));
            }
        }
        return sums;
    }

    private List<RandomIndex> scattered(RandomScope scope) {
        return Stream.generate(() -> index(scope)).limit(dice.between(1, 3)).toList();
    }

    /** Any iterator on any axis, so that reads come out transposed, diagonal, strided, mirrored or looked up. */
    private RandomIndex index(RandomScope scope) {
        if (scope.isClosed()) {
            return RandomIndex.constant(0);
        }
        RandomIndex coordinate = dice.among(scope.coordinates());
        return switch (dice.below(10)) {
            case 0 -> RandomIndex.constant(0);
            case 1 -> coordinate.times(dice.of(2, 3, -1, -2));
            case 2 -> coordinate.div(dice.between(2, 5));
            case 3 -> coordinate.mod(dice.between(2, 9));
            case 4 -> coordinate.plus(dice.among(scope.coordinates()).times(dice.of(1, -1, 2)));
            case 5 -> scope.depth() > 0 ? lookedUp(scope) : coordinate;
            default -> coordinate;
        };
    }

    private RandomIndex lookedUp(RandomScope scope) {
        Term key = generator.plain(scope, Generator.SCALAR).cast(Kind.CHAR);
        Undecided.when(!key.sample().nulls().isEmpty(), "an offset is not added to a null");
        Undecided.when(key.outermost() == Term.CLOSED, "the bounds of a constant index are its value");
        return new RandomIndex(
                "(long)" + key.text(),
                key.outermost(),
                0,
                255,
                iterators -> key.asOperand(iterators).shown(0, 0).longValue());
    }

    /** An array with at least as many axes: computed to measure, or else stored. */
    private Term source(RandomScope scope, long[] extents) {
        boolean affordable = Box.cells(extents) <= generator.room(scope.closed());
        Term stored = generator.storedFor(extents);
        return affordable && Box.cells(extents) > 1 && dice.oneIn(2) ? generator.term(scope.closed(), extents) : stored;
    }

    /** A subset of fixed extents whose slices, and sometimes its trims, move with the iterators. */
    Term window(RandomScope scope, long[] extents) {
        List<RandomIndex> starts = new ArrayList<>();
        boolean sliding = extents.length == 4 || dice.oneIn(3);
        long[] widths = extents;
        for (int axis = 0; axis < extents.length; axis++) {
            starts.add(sliding && !dice.oneIn(3) ? dice.among(scope.coordinates()) : RandomIndex.constant(0));
        }
        for (RandomIndex slice : sliding ? List.<RandomIndex>of() : scope.innermost()) {
            if (starts.size() < 4) {
                int position = dice.below(starts.size() + 1);
                starts.add(position, dice.oneIn(5) ? slice.times(dice.of(2, -1)) : slice);
                widths = RandomGeometry.inserted(widths, position, 0);
            }
        }
        return window(scope, starts, widths);
    }

    /** A width of 0 stands for a slice. */
    private Term window(RandomScope scope, List<RandomIndex> starts, long[] widths) {
        long[] needed = Box.point(widths.length, axis -> starts.get(axis).span() + Math.max(0, widths[axis] - 1));
        Undecided.when(Box.cells(needed) > generator.room(scope.closed()), "the source is too large for the model");
        Term source = generator.term(scope.closed(), needed);
        List<RandomIndex> lows = IntStream.range(0, widths.length)
                .mapToObj(axis -> starts.get(axis).startingAt(source.box().low(axis)))
                .toList();
        List<RandomIndex> highs = IntStream.range(0, widths.length)
                .mapToObj(axis -> lows.get(axis).plus(Math.max(0, widths[axis] - 1)))
                .toList();
        return subset(
                scope,
                source,
                lows,
                highs,
                IntStream.range(0, widths.length)
                        .filter(axis -> widths[axis] > 0)
                        .boxed()
                        .toList());
    }

    /** A trim whose extents vary: from the array's start up to an iterator, or around one but cut at the border. */
    Term varyingWindow(RandomScope scope) {
        List<RandomIndex> centres = scope.innermost();
        Term source = generator.term(
                scope.closed(),
                Box.point(centres.size(), axis -> centres.get(axis).span()));
        Box box = source.box();
        boolean running = box.cells() <= generator.room(scope) && dice.oneIn(2);
        List<RandomIndex> lows = new ArrayList<>();
        List<RandomIndex> highs = new ArrayList<>();
        for (int axis = 0; axis < box.axes(); axis++) {
            RandomIndex centre = centres.get(axis).startingAt(box.low(axis));
            lows.add(
                    running
                            ? RandomIndex.constant(box.low(axis))
                            : centre.plus(-1).clamped(box.low(axis), box.high(axis)));
            highs.add(running ? centre : centre.plus(dice.below(2)).clamped(box.low(axis), box.high(axis)));
        }
        return subset(
                scope,
                source,
                lows,
                highs,
                IntStream.range(0, box.axes()).boxed().toList());
    }

    private static Term subset(
            RandomScope scope, Term source, List<RandomIndex> lows, List<RandomIndex> highs, List<Integer> kept) {
        String bounds = Term.list(
                lows.size(),
                axis -> lows.get(axis).text()
                        + (kept.contains(axis) ? ":" + highs.get(axis).text() : ""));
        return Term.of(
                source.text() + "[" + bounds + "]",
                RandomIndex.outermost(highs),
                scope,
                iterators -> ModelGeometry.subset(
                        source.sample(),
                        Box.between(
                                lows.size(),
                                axis -> lows.get(axis).at(iterators),
                                axis -> highs.get(axis).at(iterators)),
                        kept));
    }
}

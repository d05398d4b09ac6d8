package io.tilefuse.engine.random;

import io.tilefuse.engine.random.model.Box;
import io.tilefuse.engine.random.model.ModelGeometry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Random geometric operations. */
record RandomGeometry(Generator generator, Dice dice) {
    private static final int MOST_AXES = 4;

    Term any(RandomScope scope, long[] extents) {
        int axes = extents.length;
        int along = dice.below(axes);
        return switch (dice.below(8)) {
            case 0 -> fit(generator.term(scope, resized(extents, 0, 1)), extents);
            case 1 ->
                fit(
                        generator.term(scope, axes < MOST_AXES ? inserted(extents, dice.below(axes + 1), 2) : extents),
                        extents);
            case 2 ->
                generator
                        .term(scope, extents)
                        .movedTo(generator.samples.boxOf(extents).lows());
            case 3 -> extend(generator.term(scope, resized(extents, -2, 1)), extents);
            case 4 -> scale(generator.term(scope, resized(extents, -3, 2)), extents);
            case 5 ->
                generator
                        .term(scope, extents)
                        .map("(flip %s along " + along + ")", value -> ModelGeometry.flip(value, along));
            case 6 -> extents[along] > 1 ? concat(scope, extents, along) : generator.term(scope, extents);
            default -> sort(scope.closed(), extents, along);
        };
    }

    /** Each extent changed by so many quarters of itself. */
    private long[] resized(long[] extents, int fewest, int most) {
        return Box.point(
                extents.length,
                axis -> Math.max(1, extents[axis] + (extents[axis] + 3) * dice.between(fewest, most) / 4));
    }

    static long[] inserted(long[] items, int position, long item) {
        return Box.point(items.length + 1, n -> n == position ? item : items[n < position ? n : n - 1]);
    }

    /** Brings any array to these extents: by a subset if it is large enough. */
    Term fit(Term source, long[] extents) {
        Box from = source.box();
        if (from.axes() < extents.length) {
            return generator.constructors.marray(RandomScope.top(0), extents);
        }
        List<Integer> kept =
                new ArrayList<>(IntStream.range(0, from.axes()).boxed().toList());
        while (kept.size() > extents.length) {
            kept.remove(dice.below(kept.size() - dice.below(2)));
        }
        Box box = generator.samples.within(
                from,
                Box.point(
                        from.axes(),
                        axis -> kept.contains(axis) ? Math.min(from.extent(axis), extents[kept.indexOf(axis)]) : 1));
        Term subset = Arrays.equals(from.extents(), extents) ? source : subset(source, box, kept);
        if (Arrays.equals(subset.box().extents(), extents)) {
            return subset;
        }
        return dice.oneIn(3) ? extend(subset, extents) : scale(subset, extents);
    }

    /** A subset of any extents, which now and then leaves the domain. */
    Term anySubset(Term source) {
        Box from = source.box();
        List<Integer> kept = IntStream.range(0, from.axes())
                .filter(axis -> axis == 0 || !dice.oneIn(3))
                .boxed()
                .toList();
        Box box = generator.samples.within(
                from, Box.point(from.axes(), axis -> kept.contains(axis) ? dice.between(1, from.extent(axis)) : 1));
        int stray = dice.oneIn(8) ? 1 : 0;
        return subset(
                source, Box.between(from.axes(), axis -> box.low(axis) - stray, axis -> box.high(axis) - stray), kept);
    }

    private Term subset(Term source, Box box, List<Integer> kept) {
        boolean fixed = source.outermost() == Term.CLOSED;
        String bounds = Term.list(box.axes(), axis -> {
            String low = fixed && box.low(axis) == source.box().low(axis) && dice.oneIn(2) ? "*" : "" + box.low(axis);
            String high =
                    fixed && box.high(axis) == source.box().high(axis) && dice.oneIn(2) ? "*" : "" + box.high(axis);
            return kept.contains(axis) ? low + ":" + high : box.low(axis);
        });
        return source.map("%s[" + bounds + "]", value -> ModelGeometry.subset(value, box, kept));
    }

    private Term extend(Term source, long[] extents) {
        Box from = source.box();
        long[] lows = Box.point(extents.length, axis -> {
            long flush = from.high(axis) - extents[axis] + 1;
            return dice.between(Math.min(flush, from.low(axis)), Math.max(flush, from.low(axis)));
        });
        Box box = new Box(lows, extents);
        return source.map("extend(%s, " + box + ")", value -> ModelGeometry.extend(value, box));
    }

    private Term scale(Term source, long[] extents) {
        Box box = generator.samples.boxOf(extents);
        return source.map("scale(%s, " + box + ")", value -> ModelGeometry.scale(value, box));
    }

    Term scaleByFactors(Term source) {
        double[] factors = new double[source.box().axes()];
        boolean uniform = dice.oneIn(2);
        Arrays.setAll(factors, axis -> axis > 0 && uniform ? factors[0] : dice.of(0.1, 0.3, 0.5, 0.75, 1.0, 1.5, 2.0));
        return source.map(
                "scale(%s, " + (uniform ? factors[0] : Arrays.toString(factors)) + ")",
                value -> ModelGeometry.scale(value, factors));
    }

    private Term concat(RandomScope scope, long[] extents, int along) {
        long cut = dice.between(1, extents[along] - 1);
        Term head = generator.term(scope, Box.point(extents.length, axis -> axis == along ? cut : extents[axis]));
        Term tail = generator.term(scope, Box.point(extents.length, axis -> extents[axis] - (axis == along ? cut : 0)));
        return Term.apply(
                "(concat %s with %s along " + along + ")",
                List.of(head, tail.as(head.type())),
                both -> ModelGeometry.concat(both.get(0), both.get(1), along));
    }

    private Term sort(RandomScope scope, long[] extents, int along) {
        Term source = generator.term(scope, extents);
        Box slices = Box.between(
                1, axis -> source.box().low(along), axis -> source.box().high(along));
        String name = generator.newName();
        Term key = generator.plain(scope.inside(name, slices, slices.cells(), false), Generator.SCALAR);
        List<Number> keys = IntStream.range(0, slices.cells())
                .mapToObj(slice -> key.asOperand(slices.pointAt(slice)).shown(0, 0))
                .toList();
        String direction = dice.of("", " asc", " desc", " desc");
        return source.map(
                "(sort %s along " + along + " as " + name + direction + " by " + key.text() + ")",
                value -> ModelGeometry.sort(value, along, keys, direction.equals(" desc")));
    }
}

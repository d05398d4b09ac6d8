package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.MeshFlow;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The functions that give an array another domain: {@code shift}, {@code extend} and {@code scale}. */
record DomainFunctions(Binder binder) {
    /** Lets a factor such as 0.1 reach the bound that it would reach if it were exact. */
    private static final double ROUNDING_SLACK = 1e-6;

    BoundCells shift(List<Expression> arguments) {
        BoundCells array = binder.array(arguments.get(0));
        Value vector = binder.bind(arguments.get(1));
        List<Value> steps =
                vector instanceof Value.Cursor && array.dimension() == 1 ? List.of(vector) : Indexing.items(vector);
        requireDimension("shift", array, steps.size(), ErrorCode.SHIFT_DIMENSION);
        List<Span> axes = new ArrayList<>();
        for (Span axis : array.axes()) {
            Expr step = binder.indexing().of(steps.get(axes.size()));
            Span moved = axis.startingAt(Offsets.plus(axis.lo(), step));
            axes.add(
                    step.equals(Constant.index(0))
                            ? axis
                            : moved.meaning(axis.meaning().withoutCoordinates()));
        }
        return new BoundCells(axes, array.indices(), array.cell());
    }

    BoundCells extend(List<Expression> arguments) {
        BoundCells array = binder.array(arguments.get(0));
        List<Span> target = target("extend", array, binder.bind(arguments.get(1)));
        List<Span> axes = IntStream.range(0, target.size())
                .mapToObj(n -> array.axes().get(n).over(target.get(n)))
                .toList();
        return BoundCells.tabulate(axes, indices -> {
            List<Expr> offsets = new ArrayList<>();
            for (Expr coordinate : BoundCells.coordinates(axes, indices)) {
                offsets.add(Offsets.minus(
                        coordinate, array.axes().get(offsets.size()).lo()));
            }
            return array.at(offsets).when(array.holds(offsets), array.cell().fill());
        });
    }

    BoundCells scale(List<Expression> arguments) {
        BoundCells array = binder.array(arguments.get(0));
        Value argument = binder.bind(arguments.get(1));
        List<Value> items = argument instanceof Value.Tuple tuple
                ? tuple.items()
                : Collections.nCopies(array.dimension(), argument);
        List<Span> axes;
        if (items.stream().anyMatch(Value.Bounds.class::isInstance)) {
            axes = target("scale", array, argument);
        } else {
            requireDimension("scale", array, items.size(), ErrorCode.WRONG_DIMENSION);
            axes = IntStream.range(0, items.size())
                    .mapToObj(n -> scaled(array.axes().get(n), factor(items.get(n))))
                    .toList();
        }
        List<Span> scaled = IntStream.range(0, axes.size())
                .mapToObj(n -> resampled(array.axes().get(n), axes.get(n)))
                .toList();
        // The cells that a curvilinear grid keeps grow to meet, so they lose their corners.
        boolean thinsMesh = IntStream.range(0, axes.size())
                .anyMatch(n -> scaled.get(n).meaning().meshLines().isPresent()
                        && scaled.get(n).extent() < array.axes().get(n).extent());
        return BoundCells.tabulate(
                thinsMesh ? MeshFlow.derived(scaled, scaled, on -> on.window().cut(false)) : scaled,
                indices -> array.at(IntStream.range(0, axes.size())
                        .mapToObj(
                                n -> sampled(indices.get(n), array.axes().get(n).length()))
                        .toList()));
    }

    /** A map's cells grow or shrink to cover the same ground. Any other cell keeps the coordinate that it was read at. */
    private static Span resampled(Span axis, Span target) {
        long from = axis.length();
        long to = target.length();
        return axis.over(target, all -> {
            if (from == to) {
                return Optional.of(all);
            }
            if (axis.meaning().role() != Axis.Role.OTHER
                    && all instanceof Numbers numbers
                    && numbers.spacing().isPresent()) {
                double step = numbers.spacing().getAsDouble();
                double wider = step * (double) from / (double) to;
                return Optional.of(new RegularNumbers(numbers.get(0) + (wider - step) / 2, wider, to));
            }
            Coordinates read = axis.meaning().role() == Axis.Role.OTHER ? all : all.withoutBounds();
            return to < from ? Optional.of(read.pick(to, k -> k * from / to)) : Optional.empty();
        });
    }

    private double factor(Value value) {
        BoundCells number = binder.cells(value);
        if (!number.isScalar() || !(number.type() instanceof Atom)) {
            throw ErrorCode.BAD_OPERAND
                    .error("scale needs factors or a domain, not %s", number.describe())
                    .advise("To give an array the domain of another, write scale(a, sdom(b)).");
        }
        double factor = binder.evaluation().number(number, "a factor of scale");
        if (!(factor > 0)) {
            throw ErrorCode.BAD_SCALE_FACTOR
                    .error("a factor of scale must be above 0, not %s", factor)
                    .advise("To mirror an array, use flip.");
        }
        return factor;
    }

    private static Span scaled(Span axis, double factor) {
        Interval from = axis.interval();
        long lo =
                Offsets.checked((long) Math.floor(factor * (double) from.lo())).bits();
        long end = Offsets.checked((long) Math.floor(factor * (double) (from.hi() + 1) + ROUNDING_SLACK))
                .bits();
        return Span.of(Constant.index(lo), Math.max(1, end - lo));
    }

    /** The offset floor(k * n / m), in integers. It is affine where m divides n, and the read is then a plain stride. */
    private static Expr sampled(Index k, long n) {
        long common = BigInteger.valueOf(n).gcd(BigInteger.valueOf(k.extent())).longValue();
        long up = n / common;
        long down = k.extent() / common;
        if (up > Domain.MOST_COORDINATE / k.extent()) {
            throw ErrorCode.LIMIT_EXCEEDED.error("an axis of %d cells is too long to be scaled to %d", n, k.extent());
        }
        Expr stretched = up == 1 ? k : Exprs.multiply(k, Constant.index(up));
        return down == 1 ? stretched : Exprs.divide(stretched, Constant.index(down));
    }

    /** The axes of a target domain. Neither it nor the array may have a length that varies. */
    private List<Span> target(String function, BoundCells array, Value domain) {
        List<Span> axes = binder.indexing().domain(domain);
        requireDimension(function, array, axes.size(), ErrorCode.WRONG_DIMENSION);
        array.requireFixedLengths();
        return axes.stream().map(axis -> Span.of(axis.lo(), axis.length())).toList();
    }

    private static void requireDimension(String function, BoundCells array, int given, ErrorCode code) {
        if (given != array.dimension()) {
            throw code.error(
                            "the second argument of %s is %d-D, but the array %s is %d-D",
                            function, given, array.shape(), array.dimension())
                    .advise(
                            array.hasCoordinates() && function.equals("shift")
                                    ? FunctionAdvice.forMisuse(function, false)
                                    : "List one item for each axis, in brackets.");
        }
    }
}

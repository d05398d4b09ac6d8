package io.tilefuse.model.axes;

import io.tilefuse.api.type.Atom;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;

/** The centres of cells that are all as wide as the step between them. */
public record RegularNumbers(double first, double step, long size) implements Numbers {
    @Override
    public double get(long offset) {
        return first + offset * step;
    }

    @Override
    public double start(long offset) {
        return get(offset) - Math.abs(step) / 2;
    }

    @Override
    public double end(long offset) {
        return get(offset) + Math.abs(step) / 2;
    }

    @Override
    public Atom type() {
        return Atom.DOUBLE;
    }

    @Override
    public OptionalDouble spacing() {
        return OptionalDouble.of(step);
    }

    @Override
    public ListedNumbers listed() {
        return pick(size, n -> n);
    }

    @Override
    public ListedNumbers pick(long count, LongUnaryOperator offsets) {
        Function<LongToDoubleFunction, ListedNumbers> picked = value -> new ListedNumbers(
                type(),
                Coordinates.listing(count).map(offsets).mapToDouble(value).toArray());
        return picked.apply(this::get).within(new CellBounds<>(picked.apply(this::start), picked.apply(this::end)));
    }

    /** Cells that were not neighbours do not grow to meet, so they are no longer regular. */
    @Override
    public Numbers stride(long from, long by, long count) {
        return Math.abs(by) == 1 ? new RegularNumbers(get(from), step * by, count) : pick(count, n -> from + n * by);
    }

    @Override
    public Optional<Coordinates> followedBy(Coordinates others) {
        return others.bounds().isEmpty() && new RegularNumbers(get(size), step, others.size()).matches(others)
                ? Optional.of(new RegularNumbers(first, step, size + others.size()))
                : Numbers.super.followedBy(others);
    }
}

package io.tilefuse.model.axes;

import io.tilefuse.model.type.Atom;
import java.util.Optional;
import java.util.OptionalDouble;

/** Numbers at equal distances. */
public record Regular(double first, double step, long size) implements Numbers {
    @Override
    public double get(long offset) {
        return first + offset * step;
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
    public Regular stride(long from, long by, long count) {
        return new Regular(get(from), step * by, count);
    }

    @Override
    public Optional<Coordinates> followedBy(Coordinates others) {
        return new Regular(get(size), step, others.size()).matches(others)
                ? Optional.of(new Regular(first, step, size + others.size()))
                : Numbers.super.followedBy(others);
    }
}

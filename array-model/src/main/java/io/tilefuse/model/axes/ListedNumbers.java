package io.tilefuse.model.axes;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Numbers as a file lists them. */
public final class ListedNumbers implements Numbers {
    private static final long serialVersionUID = 1;

    private final Atom type;
    private final double[] values;
    private final @Nullable CellBounds<Numbers> bounds;

    /** Found when first asked for. Threads that race find the same. */
    private transient @Nullable Boolean wereFloats;

    /** The array is not copied. */
    public ListedNumbers(Atom type, double[] values) {
        this(type, values, null);
    }

    private ListedNumbers(Atom type, double[] values, @Nullable CellBounds<Numbers> bounds) {
        this.type = type;
        this.values = values;
        this.bounds = bounds;
    }

    /** The values of a channel. A float counts as the decimal that it prints as, which is what a query will write. */
    public static ListedNumbers of(Channel channel) {
        Atom type = channel.type();
        return new ListedNumbers(
                type,
                Coordinates.listing(channel.length())
                        .mapToDouble(n -> type.toDouble(channel.get((int) n)))
                        .map(value -> type == Atom.FLOAT ? Double.parseDouble(Float.toString((float) value)) : value)
                        .toArray());
    }

    public ListedNumbers within(CellBounds<Numbers> cells) {
        return new ListedNumbers(type, values, cells);
    }

    @Override
    public Optional<CellBounds<Numbers>> bounds() {
        return Optional.ofNullable(bounds);
    }

    @Override
    public ListedNumbers withoutBounds() {
        return new ListedNumbers(type, values);
    }

    @Override
    public ListedNumbers listed() {
        return this;
    }

    @Override
    public ListedNumbers pick(long count, LongUnaryOperator offsets) {
        return new ListedNumbers(
                type,
                Coordinates.listing(count).map(offsets).mapToDouble(this::get).toArray(),
                bounds == null ? null : bounds.map(side -> side.pick(count, offsets)));
    }

    /** Each cell moved by the distance that goes with its offset. */
    public ListedNumbers moved(LongToDoubleFunction distances) {
        return new ListedNumbers(
                type,
                Coordinates.listing(size())
                        .mapToDouble(n -> get(n) + distances.applyAsDouble(n))
                        .toArray(),
                bounds == null ? null : bounds.map(side -> side.listed().moved(distances)));
    }

    /** These and then the next, with bounds if both have them. */
    ListedNumbers and(ListedNumbers next) {
        return new ListedNumbers(
                type == next.type ? type : Atom.DOUBLE,
                Coordinates.listing(size() + next.size())
                        .mapToDouble(n -> n < size() ? get(n) : next.get(n - size()))
                        .toArray(),
                bounds == null || next.bounds == null
                        ? null
                        : bounds.combine(
                                next.bounds, (ours, theirs) -> ours.listed().and(theirs.listed())));
    }

    @Override
    public long size() {
        return values.length;
    }

    @Override
    public double get(long offset) {
        return values[(int) offset];
    }

    @Override
    public double start(long offset) {
        return (bounds == null ? this : bounds.lower()).get(offset);
    }

    @Override
    public double end(long offset) {
        return (bounds == null ? this : bounds.upper()).get(offset);
    }

    @Override
    public Atom type() {
        return type;
    }

    @Override
    public boolean wereFloats() {
        Boolean known = wereFloats;
        if (known == null) {
            // Whole numbers, halves and the like fit a float without having been rounded.
            known = type == Atom.FLOAT
                    || (DoubleStream.of(values).allMatch(value -> value == (float) value)
                            && DoubleStream.of(values).anyMatch(value -> value * 64 != Math.rint(value * 64)));
            wereFloats = known;
        }
        return known;
    }

    @Override
    public OptionalDouble spacing() {
        double step = (values[values.length - 1] - values[0]) / (values.length - 1);
        return values.length > 1 && step != 0 && matches(new RegularNumbers(values[0], step, values.length))
                ? OptionalDouble.of(step)
                : OptionalDouble.empty();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ListedNumbers that
                && type == that.type
                && Arrays.equals(values, that.values)
                && Objects.equals(bounds, that.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return describe();
    }
}

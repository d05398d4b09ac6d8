package io.tilefuse.model.axes;

import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.type.Atom;
import java.util.Arrays;
import java.util.OptionalDouble;

/** Numbers as a file lists them. */
public final class Listed implements Numbers {
    private static final long serialVersionUID = 1;

    private final Atom type;
    private final double[] values;

    /** The array is not copied. */
    public Listed(Atom type, double[] values) {
        this.type = type;
        this.values = values;
    }

    /** The values of a channel. A float counts as the decimal that it prints as, which is what a query will write. */
    public static Listed of(Channel channel) {
        Atom type = channel.type();
        return new Listed(
                type,
                Coordinates.listing(channel.length())
                        .mapToDouble(n -> type.toDouble(channel.get((int) n)))
                        .map(value -> type == Atom.FLOAT ? Double.parseDouble(Float.toString((float) value)) : value)
                        .toArray());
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
    public Atom type() {
        return type;
    }

    @Override
    public OptionalDouble spacing() {
        double step = (values[values.length - 1] - values[0]) / (values.length - 1);
        return values.length > 1 && step != 0 && matches(new Regular(values[0], step, values.length))
                ? OptionalDouble.of(step)
                : OptionalDouble.empty();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Listed that && type == that.type && Arrays.equals(values, that.values);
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

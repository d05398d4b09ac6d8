package io.tilefuse.model.axes;

import io.tilefuse.api.type.Atom;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** Coordinates that are numbers. Each lies in its cell, mostly at the centre. */
public sealed interface Numbers extends Coordinates permits RegularNumbers, ListedNumbers {
    /** Two grids are one if they differ by less than this share of a cell. */
    double TOLERANCE = 1e-3;

    double get(long offset);

    /** The type in which a file should hold them. */
    Atom type();

    /** Whether they were rounded to floats, even if they have been saved as doubles since. */
    default boolean wereFloats() {
        return false;
    }

    /** The distance from each coordinate to the next, if it is always the same but for rounding. */
    OptionalDouble spacing();

    @Override
    default Optional<CellBounds<Numbers>> bounds() {
        return Optional.empty();
    }

    /** The lower edge of a cell, or its coordinate if that is all that is known. */
    double start(long offset);

    double end(long offset);

    /** The same numbers one by one, with the bounds of their cells if they tell them. */
    ListedNumbers listed();

    /** How far a coordinate may be off, from rounding alone. */
    default double slack(long offset) {
        double magnitude = Math.abs(get(offset));
        double rounding = wereFloats() ? Math.ulp((float) magnitude) : magnitude * 1e-12;
        if (size() == 1) {
            return rounding;
        }
        double gap = Math.abs(get(offset) - get(offset == 0 ? 1 : offset - 1));
        return Math.min(gap / 4, Math.max(rounding, gap * TOLERANCE));
    }

    @Override
    default String spell(long offset) {
        double value = get(offset);
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .round(new MathContext(15))
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(value);
    }

    @Override
    ListedNumbers pick(long count, LongUnaryOperator offsets);

    @Override
    default Optional<Coordinates> followedBy(Coordinates others) {
        return others instanceof Numbers next ? Optional.of(listed().and(next.listed())) : Optional.empty();
    }

    @Override
    default boolean matches(Coordinates others) {
        if (!(others instanceof Numbers that) || that.size() != size()) {
            return false;
        }
        LongStream probes = this instanceof RegularNumbers && that instanceof RegularNumbers
                ? LongStream.of(0, size() - 1)
                : LongStream.range(0, size());
        return equals(that)
                || probes.allMatch(n -> Math.abs(get(n) - that.get(n)) <= Math.max(slack(n), that.slack(n)));
    }
}

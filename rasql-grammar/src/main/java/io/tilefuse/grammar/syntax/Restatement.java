package io.tilefuse.grammar.syntax;

import io.tilefuse.model.axes.Metadata;
import java.util.List;
import java.util.OptionalDouble;

/** Another view of the same cells. rasql has no words for these: they serve languages that are translated to it. */
public sealed interface Restatement {
    /** Those that take no arguments. */
    enum Simply implements Restatement {
        /** Null values and NaN become missing cells, and the axes lose their names and coordinates. */
        BARE,
        /** Missing cells become holes. So a NaN is a number, and the cells that {@code extend} adds are 0. */
        WITH_HOLES,
        /** Holes become missing cells. */
        WITH_MISSING,
        /** Floating bands are rounded, and the others keep their types. */
        ROUNDED,
        /** An integer is a constant, so the constructors that it depends on bind their bodies point by point. */
        CONSTANT
    }

    /**
     * A number in each hole or missing cell, cast to its band's type. A NaN that was computed stays.
     *
     * @param numbers one for each band, or one for all. Where there is none, it is NaN for floats and else 0
     */
    record FilledWith(List<OptionalDouble> numbers) implements Restatement {}

    /** The array with these axes and bands, whose names are also those of its fields. */
    record DescribedBy(Metadata metadata) implements Restatement {}

    /** The array whose axis {@code i} is the source's axis {@code order.get(i)}. */
    record Reordered(List<Integer> order) implements Restatement {}
}

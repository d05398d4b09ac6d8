package io.tilefuse.binder.locate;

import io.tilefuse.model.axes.Coordinates;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Cells of an axis, in the order in which they are wanted.
 *
 * @param coordinates theirs, which differ from the axis's own where longitudes run on past its seam
 * @param isPoint whether one coordinate was named, so that the axis is dropped
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record PickedCells(long[] offsets, Coordinates coordinates, boolean isPoint) {
    public static PickedCells of(Coordinates all, LongStream offsets) {
        long[] listed = offsets.toArray();
        OptionalLong step = step(listed);
        return new PickedCells(
                listed,
                step.isPresent()
                        ? all.stride(listed[0], step.getAsLong(), listed.length)
                        : all.pick(listed.length, n -> listed[(int) n]),
                false);
    }

    static PickedCells where(Coordinates all, LongPredicate wanted) {
        return of(all, Coordinates.listing(all.size()).filter(wanted));
    }

    /** The cell whose distance is least, or the later of two. */
    static PickedCells nearest(Coordinates all, LongToDoubleFunction distance) {
        return of(
                all,
                Coordinates.listing(all.size())
                        .reduce((best, n) -> distance.applyAsDouble(n) <= distance.applyAsDouble(best) ? n : best)
                        .stream());
    }

    public PickedCells asPoint() {
        return new PickedCells(offsets, coordinates, offsets.length == 1);
    }

    public boolean isEmpty() {
        return offsets.length == 0;
    }

    /** The distance from each offset to the next, if it is always the same. */
    public OptionalLong step() {
        return step(offsets);
    }

    private static OptionalLong step(long[] offsets) {
        long step = offsets.length < 2 ? 1 : offsets[1] - offsets[0];
        boolean even = IntStream.range(0, offsets.length).allMatch(n -> offsets[n] == offsets[0] + n * step);
        return even && step != 0 && offsets.length > 0 ? OptionalLong.of(step) : OptionalLong.empty();
    }
}

package io.tilefuse.model;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A choice of an array's cells, laid out as a new array.
 *
 * @param shape of the new array, starting at 0
 * @param offsets for each axis of the old array, how far along it each new cell is taken
 */
public record Sampling(Domain shape, List<Offsets> offsets) {
    /** Offsets that all lie within the axis. */
    public sealed interface Offsets {}

    /** They advance by a step along one axis of the shape. */
    public record Stride(int axis, long first, long step) implements Offsets {
        public static Stride fixed(long offset) {
            return new Stride(0, offset, 0);
        }
    }

    /** One for each cell of the shape, in its order. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Table(long[] values) implements Offsets {}

    /** The cells within a box of offsets. */
    public static Sampling of(Domain box) {
        return new Sampling(
                Domain.ofExtents(box.extents()),
                IntStream.range(0, box.dimension())
                        .<Offsets>mapToObj(n -> new Stride(n, box.lo(n), 1))
                        .toList());
    }
}

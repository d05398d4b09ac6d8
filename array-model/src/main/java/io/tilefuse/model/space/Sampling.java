package io.tilefuse.model.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

    /** They advance by a step along one axis of the shape, which no other stride follows. */
    public record Stride(int axis, long first, long step) implements Offsets {
        public static Stride fixed(long offset) {
            return new Stride(0, offset, 0);
        }
    }

    /** One for each cell of the shape, in its order. They are given as multiples of a step, which an overview may have. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Table(long[] multiples, long step) implements Offsets {}

    /** The cells within a box of offsets. */
    public static Sampling of(Domain box) {
        return new Sampling(
                Domain.ofExtents(box.extents()),
                IntStream.range(0, box.dimension())
                        .<Offsets>mapToObj(n -> new Stride(n, box.lo(n), 1))
                        .toList());
    }

    /** Some places along the first axis of a sample that has only strides. */
    public Sampling rows(long first, long count) {
        return new Sampling(
                shape.with(0, 0, count - 1),
                offsets.stream()
                        .map(Stride.class::cast)
                        .<Offsets>map(along ->
                                along.axis == 0 ? new Stride(0, along.first + first * along.step, along.step) : along)
                        .toList());
    }

    /** A box of a larger sample. */
    public record Part(Sampling whole, Domain box) {}

    /** This as a part of the sample that keeps the same steps up to the array's borders. Empty if it has a table. */
    public Optional<Part> widened(Domain array) {
        long[] extents = shape.extents();
        long[] origin = shape.origin();
        List<Offsets> wider = new ArrayList<>();
        for (Offsets along : offsets) {
            if (!(along instanceof Stride stride)) {
                return Optional.empty();
            }
            long before = 0;
            if (stride.step != 0) {
                long below = stride.first / Math.abs(stride.step);
                long above = (array.extent(wider.size()) - 1 - stride.first) / Math.abs(stride.step);
                before = stride.step > 0 ? below : above;
                origin[stride.axis] = before;
                extents[stride.axis] = below + 1 + above;
            }
            wider.add(new Stride(stride.axis, stride.first - before * stride.step, stride.step));
        }
        return Optional.of(new Part(new Sampling(Domain.ofExtents(extents), wider), shape.movedTo(origin)));
    }
}

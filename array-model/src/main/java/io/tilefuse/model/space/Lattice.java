package io.tilefuse.model.space;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The cells of a domain whose offsets along some axes are multiples of {@link #STEP}. They make a smaller array, the
 * <em>image</em>, in which a coordinate on those axes is the old one divided by the step and rounded down. So a cell
 * keeps its place in the image as the domain grows, unless the lowest corner moves by a part of a step.
 */
public record Lattice(Domain domain, List<Integer> axes) {
    public static final int STEP = 8;

    public int step(int axis) {
        return axes.contains(axis) ? STEP : 1;
    }

    /** The remainder that the coordinates of the chosen cells leave. */
    public int phase(int axis) {
        return Math.floorMod(domain.lo(axis), step(axis));
    }

    /** The coordinate of the cell that the image has at this one. */
    public long source(int axis, long coordinate) {
        return coordinate * step(axis) + phase(axis);
    }

    public Domain image() {
        return image(domain).orElseThrow();
    }

    /** Where the chosen cells of a box lie in the image, if it has any. */
    public Optional<Domain> image(Domain box) {
        List<Interval> sides = IntStream.range(0, box.dimension())
                .mapToObj(axis -> image(axis, box.interval(axis)))
                .flatMap(Optional::stream)
                .toList();
        return sides.size() == box.dimension() ? Optional.of(Domain.of(sides)) : Optional.empty();
    }

    public Optional<Interval> image(int axis, Interval side) {
        long lo = -Math.floorDiv(phase(axis) - side.lo(), step(axis));
        long hi = Math.floorDiv(side.hi() - phase(axis), step(axis));
        return lo <= hi ? Optional.of(new Interval(lo, hi)) : Optional.empty();
    }

    /** The lattice of another domain, if the two choose the same cells where they meet. */
    public Optional<Lattice> continuedOver(Domain other) {
        return Optional.of(new Lattice(other, axes))
                .filter(next -> axes.stream().allMatch(axis -> next.phase(axis) == phase(axis)));
    }
}

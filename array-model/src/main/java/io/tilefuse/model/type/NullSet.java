package io.tilefuse.model.type;

import java.util.List;
import java.util.stream.Stream;

/** The values that count as null. It belongs to a type or an expression, never to a tile. */
public record NullSet(List<Range> ranges) {
    public static final NullSet NONE = new NullSet(List.of());

    /** A closed range. A single value, NaN too, is both bounds; {@code *} is the largest finite double. */
    public record Range(double lo, double hi) {}

    public NullSet {
        ranges = List.copyOf(ranges);
    }

    public boolean isEmpty() {
        return ranges.isEmpty();
    }

    /** What stands in a cell that has no value of its own: the first bound written, or else 0. */
    public double fill() {
        return isEmpty() ? 0 : ranges.get(0).lo();
    }

    public NullSet union(NullSet other) {
        return new NullSet(
                Stream.concat(ranges.stream(), other.ranges.stream()).distinct().toList());
    }
}

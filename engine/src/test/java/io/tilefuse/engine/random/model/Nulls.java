package io.tilefuse.engine.random.model;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A null set. */
public record Nulls(List<Range> ranges) {
    public static final Nulls NONE = new Nulls(List.of());

    /** A closed interval, or NaN. */
    public record Range(double low, double high) {
        @Override
        public String toString() {
            return Double.isNaN(low) ? "nan" : low == high ? Double.toString(low) : low + ":" + high;
        }
    }

    public boolean isEmpty() {
        return ranges.isEmpty();
    }

    boolean has(Number number) {
        for (Range range : ranges) {
            double value = number.doubleValue();
            if (Double.isNaN(range.low) ? Double.isNaN(value) : range.low <= value && value <= range.high) {
                return true;
            }
            Undecided.when(
                    Math.abs(value - range.low) < 1e-15 || Math.abs(value - range.high) < 1e-15,
                    "a number is within rounding of a null value");
        }
        return false;
    }

    Number fill(Kind kind) {
        return kind.convert(isEmpty() ? 0.0 : ranges.get(0).low);
    }

    Nulls union(Nulls other) {
        return other.isEmpty() || other.equals(this)
                ? this
                : new Nulls(
                        Stream.concat(ranges.stream(), other.ranges.stream()).toList());
    }

    @Override
    public String toString() {
        return ranges.stream().map(Range::toString).collect(Collectors.joining(", ", "null values [", "]"));
    }
}

package io.tilefuse.model.space;

import io.tilefuse.api.DomainBounds;
import io.tilefuse.api.ErrorCode;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A bounded, non-empty box of integer coordinates. A domain with no axes holds one cell.
 *
 * <p>Each tile and task makes many, mostly before HotSpot has compiled anything. Hence plain loops, and no streams.
 */
public final class Domain implements Serializable {
    private static final long serialVersionUID = 1;

    /** Coordinates stay within this of zero, so that sums and differences of a few never overflow. */
    public static final long MOST_COORDINATE = 1L << 60;

    public static final int MOST_AXES = DomainBounds.MOST_AXES;
    public static final Domain POINT = new Domain(new long[0], new long[0]);

    private final long[] lo;
    private final long[] hi;

    private Domain(long[] lo, long[] hi) {
        for (int axis = 0; axis < lo.length; axis++) {
            if (lo[axis] > hi[axis]) {
                throw new IllegalArgumentException("empty axis " + lo[axis] + ":" + hi[axis]);
            }
            if (lo[axis] < -MOST_COORDINATE || hi[axis] > MOST_COORDINATE) {
                throw ErrorCode.LIMIT_EXCEEDED.error("coordinates must lie within 2^60 of zero");
            }
        }
        this.lo = lo;
        this.hi = hi;
    }

    public static Domain of(long[] lo, long[] hi) {
        return new Domain(copy(lo), copy(hi));
    }

    /** Under HotSpot's quick compiler {@code clone} is a call into the JVM, and every task makes many domains. */
    private static long[] copy(long[] corner) {
        return Arrays.copyOf(corner, corner.length);
    }

    public static Domain of(List<Interval> axes) {
        long[] lo = new long[axes.size()];
        long[] hi = new long[lo.length];
        for (int axis = 0; axis < lo.length; axis++) {
            lo[axis] = axes.get(axis).lo();
            hi[axis] = axes.get(axis).hi();
        }
        return new Domain(lo, hi);
    }

    /** The domain with these extents that starts at zero on every axis. */
    public static Domain ofExtents(long... extents) {
        long[] hi = new long[extents.length];
        for (int axis = 0; axis < hi.length; axis++) {
            hi[axis] = extents[axis] - 1;
        }
        return new Domain(new long[hi.length], hi);
    }

    /** Reads the form that {@link #toString} writes, such as {@code [0:9,-5:5]}. */
    public static Domain parse(String text) {
        DomainBounds bounds = DomainBounds.parse(text);
        long[] lo = bounds.origin();
        long[] hi = bounds.extents();
        Arrays.setAll(hi, axis -> lo[axis] + hi[axis] - 1);
        return new Domain(lo, hi);
    }

    public int dimension() {
        return lo.length;
    }

    public long lo(int axis) {
        return lo[axis];
    }

    public long hi(int axis) {
        return hi[axis];
    }

    public long extent(int axis) {
        return hi[axis] - lo[axis] + 1;
    }

    public Interval interval(int axis) {
        return new Interval(lo[axis], hi[axis]);
    }

    public List<Interval> intervals() {
        return IntStream.range(0, lo.length).mapToObj(this::interval).toList();
    }

    /** The lowest corner. */
    public long[] origin() {
        return copy(lo);
    }

    public long[] extents() {
        long[] extents = new long[lo.length];
        for (int axis = 0; axis < lo.length; axis++) {
            extents[axis] = extent(axis);
        }
        return extents;
    }

    /** The number of cells, or {@link Long#MAX_VALUE} if there are more. */
    public long cells() {
        long cells = 1;
        for (int axis = 0; axis < lo.length; axis++) {
            long product = cells * extent(axis);
            cells = Math.multiplyHigh(cells, extent(axis)) != 0 || product < 0 ? Long.MAX_VALUE : product;
        }
        return cells;
    }

    /** How many cells apart neighbours along each axis lie when the last axis varies fastest. */
    public long[] strides() {
        long[] strides = new long[lo.length];
        long stride = 1;
        for (int axis = lo.length - 1; axis >= 0; axis--) {
            strides[axis] = stride;
            stride *= extent(axis);
        }
        return strides;
    }

    public boolean contains(Domain other) {
        for (int axis = 0; axis < lo.length; axis++) {
            if (other.lo[axis] < lo[axis] || other.hi[axis] > hi[axis]) {
                return false;
            }
        }
        return true;
    }

    public boolean intersects(Domain other) {
        for (int axis = 0; axis < lo.length; axis++) {
            if (other.hi[axis] < lo[axis] || other.lo[axis] > hi[axis]) {
                return false;
            }
        }
        return true;
    }

    public Optional<Domain> intersection(Domain other) {
        return intersects(other) ? Optional.of(combine(other, Math::max, Math::min)) : Optional.empty();
    }

    /** The smallest domain that holds both. */
    public Domain hull(Domain other) {
        return combine(other, Math::min, Math::max);
    }

    private Domain combine(Domain other, LongBinaryOperator lower, LongBinaryOperator upper) {
        long[] los = new long[lo.length];
        long[] his = new long[lo.length];
        for (int axis = 0; axis < lo.length; axis++) {
            los[axis] = lower.applyAsLong(lo[axis], other.lo[axis]);
            his[axis] = upper.applyAsLong(hi[axis], other.hi[axis]);
        }
        return new Domain(los, his);
    }

    /** This domain with other bounds on one axis. */
    public Domain with(int axis, long from, long to) {
        long[] los = copy(lo);
        long[] his = copy(hi);
        los[axis] = from;
        his[axis] = to;
        return new Domain(los, his);
    }

    /** The domain with the same extents whose lowest corner is the given one. */
    public Domain movedTo(long[] origin) {
        long[] his = new long[lo.length];
        for (int axis = 0; axis < lo.length; axis++) {
            his[axis] = origin[axis] + extent(axis) - 1;
        }
        return new Domain(copy(origin), his);
    }

    /** The domain whose axis {@code i} is this one's axis {@code axes.get(i)}. Axes not listed are dropped. */
    public Domain select(List<Integer> axes) {
        long[] los = new long[axes.size()];
        long[] his = new long[los.length];
        for (int axis = 0; axis < los.length; axis++) {
            los[axis] = lo[axes.get(axis)];
            his[axis] = hi[axes.get(axis)];
        }
        return new Domain(los, his);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Domain that && Arrays.equals(lo, that.lo) && Arrays.equals(hi, that.hi);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(lo) + Arrays.hashCode(hi);
    }

    @Override
    public String toString() {
        return intervals().stream().map(Interval::toString).collect(Collectors.joining(",", "[", "]"));
    }

    /** How many cells come before a point, last axis fastest. */
    public long offsetOf(long[] point) {
        long offset = 0;
        for (int axis = 0; axis < dimension(); axis++) {
            offset = offset * extent(axis) + point[axis] - lo(axis);
        }
        return offset;
    }
}

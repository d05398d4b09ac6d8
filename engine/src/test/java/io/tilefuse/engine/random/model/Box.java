package io.tilefuse.engine.random.model;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A domain. A scalar's has no axes and one point. Points are numbered with the last axis fastest. */
public record Box(long[] lows, long[] extents) {
    public static final Box SCALAR = new Box(new long[0], new long[0]);

    public static long[] point(int axes, IntToLongFunction coordinate) {
        long[] point = new long[axes];
        Arrays.setAll(point, coordinate);
        return point;
    }

    public static Box between(int axes, IntToLongFunction low, IntToLongFunction high) {
        long[] lows = point(axes, low);
        return new Box(lows, point(axes, axis -> high.applyAsLong(axis) - lows[axis] + 1));
    }

    public static long cells(long[] extents) {
        long cells = 1;
        for (long extent : extents) {
            cells *= extent;
        }
        return cells;
    }

    public int axes() {
        return lows.length;
    }

    public int cells() {
        return Math.toIntExact(cells(extents));
    }

    public long low(int axis) {
        return lows[axis];
    }

    public long high(int axis) {
        return lows[axis] + extents[axis] - 1;
    }

    public long extent(int axis) {
        return extents[axis];
    }

    public long[] pointAt(int number) {
        long[] point = new long[axes()];
        long rest = number;
        for (int axis = axes() - 1; axis >= 0; axis--) {
            point[axis] = lows[axis] + rest % extents[axis];
            rest /= extents[axis];
        }
        return point;
    }

    /** The number of a point, or -1 if it is outside. */
    int numberOf(long[] point) {
        long number = 0;
        for (int axis = 0; axis < axes(); axis++) {
            if (point[axis] < low(axis) || point[axis] > high(axis)) {
                return -1;
            }
            number = number * extents[axis] + point[axis] - lows[axis];
        }
        return (int) number;
    }

    boolean hasExtentsOf(Box other) {
        return Arrays.equals(extents, other.extents);
    }

    boolean isSameAs(Box other) {
        return hasExtentsOf(other) && Arrays.equals(lows, other.lows);
    }

    @Override
    public String toString() {
        return IntStream.range(0, axes())
                .mapToObj(axis -> low(axis) + ":" + high(axis))
                .collect(Collectors.joining(",", "[", "]"));
    }
}

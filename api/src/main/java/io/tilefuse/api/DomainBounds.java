package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A domain as programs write and read it, such as {@code [0:9,-5:5]}. Both bounds of an axis are inclusive. */
@Internal
public final class DomainBounds {
    public static final int MOST_AXES = 32;

    private static final String ADVICE = "Write both bounds of each axis, as in [0:99,0:49].";
    private static final Pattern INTERVAL = Pattern.compile("\\s*([-+]?\\d{1,18})\\s*:\\s*([-+]?\\d{1,18})\\s*");

    private final long[] origin;
    private final long[] extents;

    private DomainBounds(long[] origin, long[] extents) {
        this.origin = origin;
        this.extents = extents;
    }

    /** Reads the form that {@link #toString} writes. */
    public static DomainBounds parse(String text) {
        String list = text.strip();
        boolean bracketed = list.startsWith("[") && list.endsWith("]");
        String[] axes = (bracketed ? list.substring(1, list.length() - 1) : "").split(",", MOST_AXES);
        long[] origin = new long[axes.length];
        long[] extents = new long[axes.length];
        for (int axis = 0; axis < axes.length; axis++) {
            Matcher bounds = INTERVAL.matcher(axes[axis]);
            if (!bounds.matches()) {
                throw ErrorCode.DOMAIN_EXPECTED
                        .error("'%.100s' is not a domain", text)
                        .advise(ADVICE);
            }
            long lo = Long.parseLong(bounds.group(1));
            long hi = Long.parseLong(bounds.group(2));
            requireAscending(lo, hi);
            origin[axis] = lo;
            extents[axis] = hi - lo + 1;
        }
        return new DomainBounds(origin, extents);
    }

    /** The same for a program's argument, which must be a domain. */
    public static DomainBounds ofArgument(String text) {
        try {
            return parse(text);
        } catch (RasqlException mistake) {
            throw new IllegalArgumentException(mistake.problem() + ". " + ADVICE, mistake);
        }
    }

    public static void requireAscending(long lo, long hi) {
        if (lo > hi) {
            throw ErrorCode.BAD_INTERVAL
                    .error("the interval %d:%d runs backwards", lo, hi)
                    .advise("Write the lower bound first.");
        }
    }

    public int dimension() {
        return origin.length;
    }

    /** The lowest corner. */
    public long[] origin() {
        return origin.clone();
    }

    public long[] extents() {
        return extents.clone();
    }

    /** The number of cells, or {@link Long#MAX_VALUE} if there are more. */
    public long cells() {
        return Arrays.stream(extents).reduce(1, (a, b) -> a > Long.MAX_VALUE / b ? Long.MAX_VALUE : a * b);
    }

    /**
     * How many cells come before a point, last axis fastest.
     *
     * @throws IndexOutOfBoundsException if it is no point of this domain
     */
    long offsetOf(long[] point) {
        boolean inside = point.length == dimension();
        long offset = 0;
        for (int axis = 0; inside && axis < point.length; axis++) {
            inside = origin[axis] <= point[axis] && point[axis] <= hi(axis);
            offset = offset * extents[axis] + point[axis] - origin[axis];
        }
        if (!inside) {
            throw new IndexOutOfBoundsException(Arrays.toString(point) + " is no point of " + this);
        }
        return offset;
    }

    private long hi(int axis) {
        return origin[axis] + extents[axis] - 1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DomainBounds that
                && Arrays.equals(origin, that.origin)
                && Arrays.equals(extents, that.extents);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(origin) + Arrays.hashCode(extents);
    }

    @Override
    public String toString() {
        return IntStream.range(0, dimension())
                .mapToObj(axis -> origin[axis] + ":" + hi(axis))
                .collect(Collectors.joining(",", "[", "]"));
    }
}

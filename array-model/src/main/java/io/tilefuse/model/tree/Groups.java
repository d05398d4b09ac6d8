package io.tilefuse.model.tree;

import io.tilefuse.model.space.Interval;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Which group each offset along an axis belongs to, such as each day's month. It is kept as runs of one group, because
 * a run is what a kernel can take in one call.
 */
public final class Groups implements Serializable {
    private static final long serialVersionUID = 1;

    private final long[] starts;
    private final int[] groupOfRun;
    private final long[] first;
    private final long[] last;
    private final long[] sizes;

    /** Run {@code n} has the offsets from {@code starts[n]} to just before {@code starts[n + 1]}. Nothing is copied. */
    public Groups(int count, long[] starts, int[] groupOfRun) {
        this.starts = starts;
        this.groupOfRun = groupOfRun;
        this.first = new long[count];
        this.last = new long[count];
        this.sizes = new long[count];
        Arrays.fill(first, Long.MAX_VALUE);
        for (int run = 0; run < groupOfRun.length; run++) {
            int group = groupOfRun[run];
            first[group] = Math.min(first[group], starts[run]);
            last[group] = starts[run + 1] - 1;
            sizes[group] += starts[run + 1] - starts[run];
        }
    }

    public static Groups of(int count, int[] groupOfEach) {
        int[] starts = IntStream.rangeClosed(0, groupOfEach.length)
                .filter(n -> n == 0 || n == groupOfEach.length || groupOfEach[n] != groupOfEach[n - 1])
                .toArray();
        return new Groups(
                count,
                IntStream.of(starts).asLongStream().toArray(),
                IntStream.of(starts)
                        .limit(starts.length - 1)
                        .map(n -> groupOfEach[n])
                        .toArray());
    }

    /** Takes runs of members. */
    public interface RunVisitor {
        void visit(int group, long lo, long hi);
    }

    public int count() {
        return sizes.length;
    }

    /** Whether no group has more than one run, as with the months of each year. */
    public boolean areUnbroken() {
        for (int group = 0; group < sizes.length; group++) {
            if (sizes[group] > 0 && last[group] - first[group] + 1 != sizes[group]) {
                return false;
            }
        }
        return true;
    }

    /** How many members each group has. */
    public long[] sizes() {
        return sizes.clone();
    }

    /** The offsets from the first member of some groups to the last, if they have any. */
    public Optional<Interval> span(Interval groups) {
        long lo = Long.MAX_VALUE;
        long hi = 0;
        for (int group = (int) groups.lo(); group <= groups.hi(); group++) {
            lo = Math.min(lo, first[group]);
            hi = Math.max(hi, last[group]);
        }
        return lo <= hi ? Optional.of(new Interval(lo, hi)) : Optional.empty();
    }

    /** Visits, in order, the parts of runs that lie within some offsets and belong to some groups. */
    public void forEachRun(Interval offsets, Interval groups, RunVisitor visitor) {
        int found = Arrays.binarySearch(starts, offsets.lo());
        for (int run = found < 0 ? -found - 2 : found; starts[run] <= offsets.hi(); run++) {
            if (groupOfRun[run] >= groups.lo() && groupOfRun[run] <= groups.hi()) {
                visitor.visit(
                        groupOfRun[run],
                        Math.max(starts[run], offsets.lo()),
                        Math.min(starts[run + 1] - 1, offsets.hi()));
            }
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Groups that
                && count() == that.count()
                && Arrays.equals(starts, that.starts)
                && Arrays.equals(groupOfRun, that.groupOfRun);
    }

    @Override
    public int hashCode() {
        return 31 * count() + starts.length;
    }
}

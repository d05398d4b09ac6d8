package io.tilefuse.model.tree;

import io.tilefuse.model.space.Interval;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Which group each offset along an axis belongs to, such as each day's month. It is kept as runs of one group, because
 * a run is what a kernel can take in one call.
 */
public final class Groups implements Members {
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

    /** One group of all the offsets of an axis. */
    public static Groups whole(long length) {
        return new Groups(1, new long[] {0, length}, new int[1]);
    }

    /** Takes runs of members. */
    public interface RunVisitor {
        void visit(int group, long lo, long hi);
    }

    public int count() {
        return sizes.length;
    }

    @Override
    public long results() {
        return count();
    }

    /** How many offsets there are in all. */
    public long length() {
        return starts[starts.length - 1];
    }

    /** The run that has an offset. */
    public Interval runAround(long offset) {
        int run = runOf(offset);
        return new Interval(starts[run], starts[run + 1] - 1);
    }

    private int runOf(long offset) {
        int found = Arrays.binarySearch(starts, offset);
        return found < 0 ? -found - 2 : found;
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

    @Override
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
        for (int run = runOf(offsets.lo()); starts[run] <= offsets.hi(); run++) {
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

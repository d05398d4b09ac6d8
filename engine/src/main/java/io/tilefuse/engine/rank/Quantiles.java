package io.tilefuse.engine.rank;

import static java.lang.Math.max;
import static java.lang.Math.min;

import io.tilefuse.model.StopSignal;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One quantile of each of several lanes that are too long for {@link HeldLanes}.
 *
 * <p>Each lane keeps a range of keys that is known to hold the one wanted. A scan counts the keys of that range into bins,
 * and the bin that holds the wanted rank becomes the next range. Once the keys within the ranges fit in memory, a last
 * scan collects just those. With a thousand bins, that is three scans for most data and never more than nine.
 */
public final class Quantiles {
    private static final int FEWEST_BINS = 16;
    private static final int MOST_BINS = 1 << 16;

    private final LaneScan scan;
    private final double fraction;
    private final int lanes;
    private final long room;

    // For each lane: its range, and how many keys there are below it, within it, and in all.
    private final long[] lo;
    private final long[] hi;
    private final long[] below;
    private final long[] within;
    private final long[] total;

    private Quantiles(LaneScan scan, double fraction, int lanes, long bytes) {
        this.scan = scan;
        this.fraction = fraction;
        this.lanes = lanes;
        this.room = bytes / Long.BYTES;
        this.lo = filled(Long.MAX_VALUE);
        this.hi = filled(Long.MIN_VALUE);
        this.below = filled(0);
        this.within = filled(0);
        this.total = filled(0);
    }

    /** The quantile of each lane, or NaN for one without values. */
    public static double[] of(LaneScan scan, double fraction, int lanes, long bytes) {
        Quantiles search = new Quantiles(scan, fraction, lanes, bytes);
        search.survey();
        while (!search.fits()) {
            search.narrow();
        }
        return search.collect();
    }

    private boolean fits() {
        return IntStream.range(0, lanes).mapToDouble(this::toCollect).sum() <= (double) room;
    }

    /** A range of one key needs none of them kept. */
    private long toCollect(int lane) {
        return lo[lane] < hi[lane] ? within[lane] : 0;
    }

    private void survey() {
        KeyBatches.scan(scan, (laneOf, keys, count) -> {
            for (int n = 0; n < count; n++) {
                int lane = laneOf[n];
                lo[lane] = min(lo[lane], keys[n]);
                hi[lane] = max(hi[lane], keys[n]);
                total[lane]++;
            }
        });
        System.arraycopy(total, 0, within, 0, lanes);
    }

    private void narrow() {
        int bins = (int) Long.highestOneBit(max(FEWEST_BINS, min(MOST_BINS, room / lanes)));
        int[] shifts = new int[lanes];
        Arrays.setAll(
                shifts,
                lane -> max(0, Long.numberOfLeadingZeros(bins - 1) - Long.numberOfLeadingZeros(hi[lane] - lo[lane])));
        // Bin by bin, because neighbouring lanes come together and tend to hit the same bin.
        long[] counts = new long[bins * lanes];
        long[] least = filled(Long.MAX_VALUE);
        long[] greatest = filled(Long.MIN_VALUE);
        KeyBatches.scan(scan, (laneOf, keys, count) -> {
            for (int n = 0; n < count; n++) {
                int lane = laneOf[n];
                long key = keys[n];
                if (key >= lo[lane] && key <= hi[lane]) {
                    counts[(int) ((key - lo[lane]) >>> shifts[lane]) * lanes + lane]++;
                    least[lane] = min(least[lane], key);
                    greatest[lane] = max(greatest[lane], key);
                }
            }
        });
        for (int lane = 0; lane < lanes; lane++) {
            if (total[lane] > 0) {
                int bin = 0;
                while (below[lane] + counts[bin * lanes + lane] <= (long) rank(lane)) {
                    below[lane] += counts[bin++ * lanes + lane];
                }
                long start = lo[lane] + ((long) bin << shifts[lane]);
                long width = (1L << shifts[lane]) - 1;
                within[lane] = counts[bin * lanes + lane];
                // Keeping to the keys seen ends the search at once where many are equal, as dry days' rain is.
                lo[lane] = max(start, least[lane]);
                hi[lane] = Long.compareUnsigned(greatest[lane] - start, width) < 0 ? greatest[lane] : start + width;
            }
        }
    }

    private double[] collect() {
        int[] starts = new int[lanes + 1];
        for (int lane = 0; lane < lanes; lane++) {
            starts[lane + 1] = starts[lane] + (int) toCollect(lane);
        }
        int[] ends = starts.clone();
        long[] kept = new long[starts[lanes]];
        long[] next = filled(Long.MAX_VALUE);
        KeyBatches.scan(scan, (laneOf, keys, count) -> {
            for (int n = 0; n < count; n++) {
                int lane = laneOf[n];
                long key = keys[n];
                if (key > hi[lane]) {
                    next[lane] = min(next[lane], key);
                } else if (key >= lo[lane] && lo[lane] < hi[lane]) {
                    kept[ends[lane]++] = key;
                }
            }
        });
        RankKeys keys = new RankKeys.OfDoubles(kept);
        double[] results = new double[lanes];
        for (int lane = 0; lane < lanes; lane++) {
            StopSignal.check();
            results[lane] =
                    total[lane] == 0 ? Double.NaN : interpolate(lane, keys, starts[lane], ends[lane], next[lane]);
        }
        return results;
    }

    /** @param next the least key above the lane's range */
    private double interpolate(int lane, RankKeys kept, int from, int to, long next) {
        double rank = rank(lane);
        long place = (long) rank - below[lane];
        long lower = lo[lane];
        long upper = place + 1 < within[lane] ? hi[lane] : next;
        if (from < to) {
            upper = min(upper, kept.select(from, to, from + (int) place));
            lower = kept.key(from + (int) place);
        }
        return RankKeys.between(kept.value(lower), kept.value(upper), rank - Math.floor(rank));
    }

    private double rank(int lane) {
        return fraction * (double) (total[lane] - 1);
    }

    private long[] filled(long value) {
        long[] each = new long[lanes];
        Arrays.fill(each, value);
        return each;
    }
}

package io.tilefuse.engine.rank;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.tree.OrderStatistic;
import io.tilefuse.model.tree.Quantile;
import java.util.Arrays;
import java.util.List;

/** Finds order statistics of each of several lanes in one scan, by holding all their values. It can do so again and again. */
public final class HeldLanes {
    /** Keys to a line of the processor's cache, at most. */
    private static final int LINE = 16;

    private final RankKeys keys;
    private final int lanes;
    private final int spacing;

    /** Room for so many lanes, none of which has more than {@code longest} values. */
    public HeldLanes(Atom type, int lanes, long longest) {
        this.lanes = lanes;
        this.spacing = Math.toIntExact(spacing(longest));
        this.keys = RankKeys.forValues(type, Math.multiplyExact(lanes, spacing));
    }

    /** How many there is room for. */
    public int lanes() {
        return lanes;
    }

    /** Lanes are written side by side. An odd number of lines apart, they do not compete for one place in the cache. */
    private static long spacing(long longest) {
        return longest < LINE * LINE ? longest : (((longest - 1) / LINE + 1) | 1) * LINE;
    }

    /** The memory that a lane takes, without its results. */
    public static double bytesPerLane(Atom type, long longest) {
        return (double) spacing(Math.min(longest, 1L << 56)) * type.bytes() + Integer.BYTES;
    }

    /** Each statistic of each lane, which is NaN for one without values. */
    public List<double[]> statistics(LaneScan scan, List<OrderStatistic> statistics, int count) {
        int[] ends = new int[count];
        Arrays.setAll(ends, lane -> lane * spacing);
        scan.run(tile -> {
            Object values = tile.values().values();
            synchronized (this) {
                tile.forEachRow((cell, cellStep, lane, laneStep, length) ->
                        keys.append(values, cell, cellStep, ends, lane, laneStep, length));
            }
        });
        double[][] results = new double[statistics.size()][count];
        for (int lane = 0; lane < count; lane++) {
            StopSignal.check();
            for (int n = 0; n < results.length; n++) {
                results[n][lane] = statistics.get(n) instanceof Quantile quantile
                        ? quantile(lane * spacing, ends[lane], quantile.fraction())
                        : mode(lane * spacing, ends[lane]);
            }
        }
        return List.of(results);
    }

    private double mode(int from, int to) {
        keys.sort(from, to);
        double mode = Double.NaN;
        int most = 0;
        for (int first = from, next = from; first < to; first = next) {
            while (next < to && keys.key(next) == keys.key(first)) {
                next++;
            }
            if (next - first > most) {
                most = next - first;
                mode = keys.value(keys.key(first));
            }
        }
        return mode;
    }

    private double quantile(int from, int to, double fraction) {
        if (from == to) {
            return Double.NaN;
        }
        double rank = fraction * (to - from - 1);
        int place = from + (int) rank;
        long following = keys.select(from, to, place);
        return RankKeys.between(keys.value(keys.key(place)), keys.value(following), rank - Math.floor(rank));
    }
}

package io.tilefuse.engine.rank;

import io.tilefuse.api.ErrorCode;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The mode of each of several lanes that are too long for {@link HeldLanes}. A scan counts the keys of each lane in a
 * hash table. When that is full it keeps only its lesser half, and leaves the greater keys to the next scan.
 */
public final class Modes {
    /** Values so diverse have no mode worth the time, which would grow with the square of their number. */
    private static final int MOST_SCANS = 64;

    private static final int FEWEST_SLOTS = 1 << 10;
    private static final int MOST_SLOTS = 1 << 26;

    /** A key and a count, and the same again while a table is rebuilt. */
    private static final int SLOT_BYTES = 4 * Long.BYTES;

    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    private final int mostSlots;
    private long[] keys = new long[2];
    private long[] counts = new long[2];
    private int used;

    // The keys that this scan counts.
    private long lo = Long.MIN_VALUE;
    private long hi = Long.MAX_VALUE;

    private double mode = Double.NaN;
    private long modeCount;

    private Modes(int mostSlots) {
        this.mostSlots = mostSlots;
    }

    /** The mode of each lane, or NaN for one without values. */
    public static double[] of(LaneScan scan, int lanes, long bytes) {
        int slots = (int) Long.highestOneBit(Math.max(FEWEST_SLOTS, Math.min(MOST_SLOTS, bytes / SLOT_BYTES / lanes)));
        Modes[] each = new Modes[lanes];
        Arrays.setAll(each, lane -> new Modes(slots));
        for (int scans = 0; scans < MOST_SCANS; scans++) {
            KeyBatches.scan(scan, (laneOf, keys, count) -> {
                for (int n = 0; n < count; n++) {
                    each[laneOf[n]].add(keys[n], 1);
                }
            });
            Stream.of(each).forEach(Modes::endScan);
            if (Stream.of(each).allMatch(lane -> lane.lo == Long.MAX_VALUE)) {
                return Stream.of(each).mapToDouble(lane -> lane.mode).toArray();
            }
        }
        throw ErrorCode.LIMIT_EXCEEDED
                .error(
                        "there are too many different values to find their mode: more than %,d",
                        MOST_SCANS * (slots / 4L))
                .advise("Round them first, as in mode_cells(round(a)).");
    }

    private void add(long key, long count) {
        if (key < lo || key > hi) {
            return;
        }
        int mask = keys.length - 1;
        int slot = (int) ((key * SCATTER) >>> Long.numberOfLeadingZeros(mask));
        while (counts[slot] != 0 && keys[slot] != key) {
            slot = (slot + 1) & mask;
        }
        used += counts[slot] == 0 ? 1 : 0;
        keys[slot] = key;
        counts[slot] += count;
        if (used > keys.length / 2) {
            makeRoom();
        }
    }

    private void makeRoom() {
        long[] oldKeys = keys;
        long[] oldCounts = counts;
        if (keys.length == mostSlots) {
            hi = usedSlots().mapToLong(slot -> oldKeys[slot]).sorted().toArray()[used / 2];
        }
        keys = new long[Math.min(mostSlots, 2 * keys.length)];
        counts = new long[keys.length];
        used = 0;
        for (int slot = 0; slot < oldKeys.length; slot++) {
            if (oldCounts[slot] != 0) {
                add(oldKeys[slot], oldCounts[slot]);
            }
        }
    }

    private IntStream usedSlots() {
        return IntStream.range(0, keys.length).filter(slot -> counts[slot] != 0);
    }

    /** No number has the greatest key, so it marks a lane that is done. */
    private void endScan() {
        usedSlots().forEach(slot -> {
            double value = RankKeys.OfDoubles.valueOf(keys[slot]);
            if (counts[slot] > modeCount || (counts[slot] == modeCount && value < mode)) {
                mode = value;
                modeCount = counts[slot];
            }
        });
        Arrays.fill(counts, 0);
        used = 0;
        lo = hi == Long.MAX_VALUE ? hi : hi + 1;
        hi = Long.MAX_VALUE;
    }
}

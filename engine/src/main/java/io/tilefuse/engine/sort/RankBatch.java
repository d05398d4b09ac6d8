package io.tilefuse.engine.sort;

import io.tilefuse.model.StopSignal;
import java.util.Arrays;

/** As many ranks as fit in memory, each with its offset in the batch, and their stable radix sort. */
final class RankBatch {
    /** A rank and an offset, and room to move them to. */
    static final int BYTES_PER_KEY = 2 * (Long.BYTES + Integer.BYTES);

    private static final int DIGITS = 1 << 11;

    private final int[] starts = new int[DIGITS];
    private long[] ranks;
    private int[] offsets;
    private long[] spareRanks;
    private int[] spareOffsets;
    private int size;

    RankBatch(int capacity) {
        ranks = new long[capacity];
        offsets = new int[capacity];
        spareRanks = new long[capacity];
        spareOffsets = new int[capacity];
    }

    /** Replaces the contents with the next ranks, sorted. */
    void sortNext(Ranks source, int count) {
        size = count;
        source.read(ranks, size);
        long unsortedBits = 0;
        for (int n = 0; n < size; n++) {
            offsets[n] = n;
            unsortedBits |= ranks[n] ^ ranks[0];
        }
        while (unsortedBits != 0) {
            StopSignal.check();
            int shift = Long.numberOfTrailingZeros(unsortedBits);
            sortByDigit(shift);
            unsortedBits &= ~((DIGITS - 1L) << shift);
        }
    }

    long rank(int n) {
        return ranks[n];
    }

    int offset(int n) {
        return offsets[n];
    }

    /** The offsets of a full batch, widened in its own memory. The batch must not be used again. */
    long[] intoOffsets() {
        Arrays.setAll(ranks, n -> offsets[n]);
        return ranks;
    }

    private void sortByDigit(int shift) {
        long[] fromRanks = ranks;
        int[] fromOffsets = offsets;
        Arrays.fill(starts, 0);
        for (int n = 0; n < size; n++) {
            starts[digit(fromRanks[n], shift)]++;
        }
        for (int digit = 0, start = 0; digit < DIGITS; digit++) {
            int count = starts[digit];
            starts[digit] = start;
            start += count;
        }
        for (int n = 0; n < size; n++) {
            int place = starts[digit(fromRanks[n], shift)]++;
            spareRanks[place] = fromRanks[n];
            spareOffsets[place] = fromOffsets[n];
        }
        ranks = spareRanks;
        offsets = spareOffsets;
        spareRanks = fromRanks;
        spareOffsets = fromOffsets;
    }

    private static int digit(long rank, int shift) {
        return (int) (rank >>> shift) & (DIGITS - 1);
    }
}

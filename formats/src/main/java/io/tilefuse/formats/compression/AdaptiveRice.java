package io.tilefuse.formats.compression;

import java.util.Arrays;

/**
 * Undoes the adaptive Rice coding of CCSDS 121.0, which HDF5 knows as szip. Unsigned samples go in blocks, each coded in
 * the way that suits it, and mostly as differences from the sample before. The differences start anew with each
 * interval, which is a whole number of blocks.
 */
public final class AdaptiveRice {
    /** A run of zero blocks with this count lasts to the end of its segment of 64 blocks. */
    private static final int REST_OF_SEGMENT = 5;

    private static final int SEGMENT_BLOCKS = 64;

    private final BitReader input;
    private final int bits;
    private final int optionBits;
    private final int blockLength;
    private final boolean differences;
    private final int[] lowParts;

    /**
     * A reader of samples of 1 to 32 bits, in blocks of an even length.
     *
     * @param restricted whether samples of up to 4 bits have the shorter list of options
     */
    public AdaptiveRice(BitReader input, int bits, int blockLength, boolean differences, boolean restricted) {
        this.input = input;
        this.bits = bits;
        this.optionBits = restricted && bits <= 4 ? (bits + 1) / 2 : bits > 16 ? 5 : bits > 8 ? 4 : 3;
        this.blockLength = blockLength;
        this.differences = differences;
        this.lowParts = new int[blockLength];
    }

    /** Reads the first samples of the next interval into an array that is as long as a whole one. */
    public void readInterval(int[] interval, int count) {
        for (int at = 0; at < count; ) {
            at = readBlock(interval, at);
        }
        long greatest = (1L << bits) - 1;
        long sample = Integer.toUnsignedLong(interval[0]);
        for (int n = 1; differences && n < count; n++) {
            // Small codes are steps up and down in turn, until there is room on one side only.
            long code = Integer.toUnsignedLong(interval[n]);
            if (code <= 2 * sample && code <= 2 * (greatest - sample)) {
                sample += (code >> 1) ^ -(code & 1);
            } else {
                sample = sample <= greatest - sample ? code : greatest - code;
            }
            interval[n] = (int) sample;
        }
    }

    /** Reads a block, or a run of zero blocks, and gives where the next one starts. */
    private int readBlock(int[] interval, int start) {
        int option = (int) input.read(optionBits);
        boolean paired = option == 0 && input.read(1) == 1;
        int at = start;
        if (start == 0 && differences) {
            interval[at++] = (int) input.read(bits);
        }
        int end = start + blockLength;
        if (paired) {
            readPairs(interval, at, end);
        } else if (option == 0) {
            end = endOfZeros(start, interval.length);
            Arrays.fill(interval, at, end, 0);
        } else if (option == (1 << optionBits) - 1) {
            input.read(bits, interval, at, end);
        } else {
            readSplit(option - 1, interval, at, end);
        }
        return end;
    }

    private int endOfZeros(int start, int length) {
        long blocks = input.readUnary() + 1L;
        int segment = SEGMENT_BLOCKS * blockLength;
        long end = blocks == REST_OF_SEGMENT
                ? Math.min(length, (start / segment + 1) * segment)
                : start + (blocks > REST_OF_SEGMENT ? blocks - 1 : blocks) * blockLength;
        if (end > length || end <= start) {
            throw Unpacking.damaged("a run of zeros is longer than its interval");
        }
        return (int) end;
    }

    /** The high parts of all samples come first, each as a count of zeros, and then their low bits. */
    private void readSplit(int lowBits, int[] interval, int from, int end) {
        input.readUnary(interval, from, end);
        input.read(lowBits, lowParts, 0, end - from);
        for (int n = from; n < end; n++) {
            interval[n] = (interval[n] << lowBits) | lowParts[n - from];
        }
    }

    /** Each code is a place in the triangle that lists pairs by their sum. */
    private void readPairs(int[] interval, int from, int end) {
        for (int at = from; at < end; ) {
            int second = input.readUnary();
            int sum = 0;
            while (second > sum) {
                second -= ++sum;
            }
            if (at % 2 == 0) {
                interval[at++] = sum - second;
            }
            interval[at++] = second;
        }
    }
}

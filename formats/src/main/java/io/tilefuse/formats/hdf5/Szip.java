package io.tilefuse.formats.hdf5;

import io.tilefuse.formats.compression.Shuffles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Undoes szip, in which much of NASA's and the weather services' data comes. It is the adaptive Rice coding of CCSDS
 * 121.0: samples go in blocks, each coded in the way that suits it, and mostly as differences from the sample before.
 * The differences start anew with each scan line, which is padded to whole blocks.
 */
final class Szip {
    // Bits of the filter's first parameter.
    private static final int BIG_ENDIAN = 16;
    private static final int DIFFERENCES = 32;

    /** A run of zero blocks with this count lasts to the end of its segment of 64 blocks. */
    private static final int REST_OF_SEGMENT = 5;

    private static final int SEGMENT_BLOCKS = 64;

    private final BitReader input;
    private final int bits;
    private final int blockLength;
    private final boolean differences;

    private Szip(byte[] input, int bits, int blockLength, boolean differences) {
        this.input = new BitReader(input, Integer.BYTES);
        this.bits = bits;
        this.blockLength = blockLength;
        this.differences = differences;
    }

    /** @param parameters the options, and the pixels of a block, the bits of a pixel and the pixels of a line */
    static byte[] decode(byte[] stored, int[] parameters, int mostBytes) {
        int length = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN).getInt();
        int blockLength = parameters[1];
        int pixelBits = parameters[2];
        int lineLength = parameters[3];
        // Wide pixels are shuffled, and their bytes coded one by one.
        boolean shuffled = pixelBits == 32 || pixelBits == 64;
        int bits = shuffled ? Byte.SIZE : pixelBits;
        if (length < 0
                || length > mostBytes
                || blockLength < 2
                || blockLength > 64
                || lineLength < 1
                || lineLength > 8192
                || bits < 1
                || bits > 24) {
            throw CheckedStorage.damaged("a chunk's szip parameters are impossible");
        }
        int width = bits > 16 ? 4 : bits > 8 ? 2 : 1;
        boolean big = (parameters[0] & BIG_ENDIAN) != 0;
        Szip coder = new Szip(stored, bits, blockLength, (parameters[0] & DIFFERENCES) != 0);
        int[] line = new int[(lineLength + blockLength - 1) / blockLength * blockLength];
        byte[] bytes = new byte[length];
        for (int at = 0; at + width <= length; ) {
            int count = Math.min(lineLength, (length - at) / width);
            coder.readLine(line, count);
            for (int n = 0; n < count; n++) {
                for (int part = 0; part < width; part++) {
                    bytes[at++] = (byte) (line[n] >> (Byte.SIZE * (big ? width - 1 - part : part)));
                }
            }
        }
        return shuffled ? Shuffles.ofBytes(bytes, pixelBits / Byte.SIZE) : bytes;
    }

    private void readLine(int[] line, int count) {
        for (int at = 0; at < count; ) {
            at = readBlock(line, at);
        }
        int greatest = (1 << bits) - 1;
        for (int n = 1; differences && n < count; n++) {
            // Small codes are steps up and down in turn, until there is room on one side only.
            int before = line[n - 1];
            int code = line[n];
            if (code <= 2 * Math.min(before, greatest - before)) {
                line[n] = before + (code >> 1 ^ -(code & 1));
            } else {
                line[n] = before <= greatest - before ? code : greatest - code;
            }
        }
    }

    /** Reads a block, or a run of zero blocks, and gives where the next one starts. */
    private int readBlock(int[] line, int start) {
        int optionBits = bits > 16 ? 5 : bits > 8 ? 4 : 3;
        int option = read(optionBits);
        boolean paired = option == 0 && read(1) == 1;
        int at = start;
        if (start == 0 && differences) {
            line[at++] = read(bits);
        }
        int end = start + blockLength;
        if (paired) {
            readPairs(line, at, end);
        } else if (option == 0) {
            int blocks = readUnary() + 1;
            int segment = SEGMENT_BLOCKS * blockLength;
            end = blocks == REST_OF_SEGMENT
                    ? Math.min(line.length, (start / segment + 1) * segment)
                    : start + (blocks > REST_OF_SEGMENT ? blocks - 1 : blocks) * blockLength;
            Arrays.fill(line, at, end, 0);
        } else {
            boolean plain = option == (1 << optionBits) - 1;
            int lowBits = plain ? bits : option - 1;
            for (int n = at; n < end; n++) {
                line[n] = plain ? 0 : readUnary() << lowBits;
            }
            for (int n = at; n < end; n++) {
                line[n] |= read(lowBits);
            }
        }
        return end;
    }

    /** Each code is a place in the triangle that lists pairs by their sum. */
    private void readPairs(int[] line, int from, int end) {
        for (int at = from; at < end; ) {
            int second = readUnary();
            int sum = 0;
            while (second > sum) {
                second -= ++sum;
            }
            if (at % 2 == 0) {
                line[at++] = sum - second;
            }
            line[at++] = second;
        }
    }

    private int readUnary() {
        int zeros = 0;
        while (read(1) == 0) {
            zeros++;
        }
        return zeros;
    }

    private int read(int count) {
        return (int) input.read(count);
    }
}

package io.tilefuse.formats.compression;

import io.tilefuse.model.tile.Shuffle;

/** Undoes the shuffles, which put like parts of all items together so that they pack better. */
public final class Shuffles {
    private Shuffles() {}

    /** The first bytes of all items come first, then the second ones. What is left over was not moved. */
    public static byte[] ofBytes(byte[] shuffled, int width) {
        return Shuffle.join(shuffled, shuffled.length, width, shuffled.clone());
    }

    /** The same with bits, lowest first. Blosc does it only to blocks whose items come in eights. */
    public static byte[] ofBits(byte[] shuffled, int width) {
        int items = shuffled.length / width;
        if (items % 8 != 0) {
            return shuffled;
        }
        byte[] plain = shuffled.clone();
        int rowBytes = items / 8;
        for (int part = 0; part < width; part++) {
            for (int eight = 0; eight < rowBytes; eight++) {
                long square = 0;
                for (int bit = 0; bit < 8; bit++) {
                    square |= (shuffled[(8 * part + bit) * rowBytes + eight] & 0xffL) << (8 * bit);
                }
                square = transpose(square);
                for (int item = 0; item < 8; item++) {
                    plain[(8 * eight + item) * width + part] = (byte) (square >>> (8 * item));
                }
            }
        }
        return plain;
    }

    /** Mirrors 8 by 8 bits in the diagonal: single bits change places, then squares of 2, then squares of 4. */
    private static long transpose(long square) {
        return swap(swap(swap(square, 0x00aa00aa00aa00aaL, 7), 0x0000cccc0000ccccL, 14), 0x00000000f0f0f0f0L, 28);
    }

    private static long swap(long bits, long mask, int distance) {
        long differing = (bits ^ (bits >>> distance)) & mask;
        return bits ^ differing ^ (differing << distance);
    }
}

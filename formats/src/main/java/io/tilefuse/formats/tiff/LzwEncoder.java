package io.tilefuse.formats.tiff;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** Packs a block in the way that {@link LzwStream} expands. */
final class LzwEncoder {
    /** libtiff clears its table at this size, before a reader could want a thirteenth bit. */
    private static final int FULL = 4094;

    private static final int SLOT_BITS = 13;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    // A hash table from a phrase, as its prefix's code and its last byte, to its own code. No code is 0.
    private final int[] phrases = new int[1 << SLOT_BITS];
    private final short[] codes = new short[1 << SLOT_BITS];

    private int free = LzwStream.END + 1;
    private int bits;
    private int bitCount;

    private LzwEncoder() {}

    static byte[] compress(byte[] block) {
        return new LzwEncoder().run(block);
    }

    private byte[] run(byte[] block) {
        put(LzwStream.CLEAR);
        int prefix = block[0] & 0xff;
        for (int at = 1; at < block.length; at++) {
            int phrase = (prefix << 8) | (block[at] & 0xff);
            int slot = (phrase * 0x9e3779b1) >>> (Integer.SIZE - SLOT_BITS);
            while (codes[slot] != 0 && phrases[slot] != phrase) {
                slot = (slot + 1) % codes.length;
            }
            if (codes[slot] != 0) {
                prefix = codes[slot];
            } else {
                phrases[slot] = phrase;
                codes[slot] = (short) free;
                putPhrase(prefix);
                prefix = phrase & 0xff;
            }
        }
        putPhrase(prefix);
        put(LzwStream.END);
        if (bitCount > 0) {
            out.write(bits << (8 - bitCount));
        }
        return out.toByteArray();
    }

    private void putPhrase(int code) {
        put(code);
        if (++free == FULL) {
            put(LzwStream.CLEAR);
            Arrays.fill(codes, (short) 0);
            free = LzwStream.END + 1;
        }
    }

    private void put(int code) {
        int width = Integer.SIZE - Integer.numberOfLeadingZeros(free);
        bits = (bits << width) | code;
        for (bitCount += width; bitCount >= 8; bitCount -= 8) {
            out.write(bits >>> (bitCount - 8));
        }
    }
}

package io.tilefuse.formats.tiff;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Expands TIFF's LZW. Codes have 9 to 12 bits, highest bit first, and widen one code sooner than the table needs.
 * Each code after the first adds a phrase to the table: the previous phrase and the first byte of this one.
 */
final class LzwStream extends PhraseStream {
    static final int CLEAR = 256;
    static final int END = 257;
    private static final int MOST_WIDTH = 12;
    private static final int TABLE_SIZE = 1 << MOST_WIDTH;

    private final InputStream in;
    private final byte[] input = new byte[2048];
    private int position;
    private int limit;
    private int bits;
    private int bitCount;

    // A phrase of the table is an earlier one, its prefix, and one more byte.
    private final short[] prefixes = new short[TABLE_SIZE];
    private final byte[] lastBytes = new byte[TABLE_SIZE];
    private final short[] lengths = new short[TABLE_SIZE];

    /** The next code to define, or 0 before the first code, which must clear the table. */
    private int free;

    private int previous = -1;

    LzwStream(InputStream in) {
        super(TABLE_SIZE);
        this.in = in;
        Arrays.fill(lengths, 0, CLEAR, (short) 1);
    }

    @Override
    int nextPhrase(byte[] into) throws IOException {
        int code = nextCode();
        if (code == CLEAR) {
            free = END + 1;
            previous = -1;
            return 0;
        }
        if (free == 0 || code > free || (code == free && previous < 0)) {
            throw Directory.damaged("its LZW data have a code that is not defined");
        }
        if (code == END) {
            return -1;
        }
        if (previous >= 0 && free < TABLE_SIZE) {
            // The array still holds the previous phrase. Its first byte is the right one if the code is this new one.
            prefixes[free] = (short) previous;
            lastBytes[free] = into[0];
            lengths[free] = (short) (lengths[previous] + 1);
            spell(code, into);
            lastBytes[free++] = into[0];
        } else {
            spell(code, into);
        }
        previous = code;
        return lengths[code];
    }

    private void spell(int code, byte[] into) {
        int rest = code;
        for (int at = lengths[code] - 1; at > 0; at--) {
            into[at] = lastBytes[rest];
            rest = prefixes[rest];
        }
        into[0] = (byte) rest;
    }

    private int nextCode() throws IOException {
        int width = Math.min(MOST_WIDTH, Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(free, END) + 1));
        for (; bitCount < width; bitCount += 8) {
            if (position == limit) {
                position = 0;
                limit = in.readNBytes(input, 0, input.length);
                if (limit == 0) {
                    throw new EOFException();
                }
            }
            bits = (bits << 8) | (input[position++] & 0xff);
        }
        bitCount -= width;
        return (bits >>> bitCount) & ((1 << width) - 1);
    }
}

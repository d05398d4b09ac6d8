package io.tilefuse.formats.lerc;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Reads a table of codes for bytes, and then bytes in those codes. Bits come in words of 32, highest first. */
final class Huffman {
    private static final int SYMBOLS = 256;
    private static final int MOST_BITS = 32;

    private final ByteBuffer in;

    /** Node {@code n} has its children at {@code 2n} and {@code 2n + 1}: a node, a symbol's complement, or 0 for none. */
    private final int[] tree = new int[2 * SYMBOLS * MOST_BITS];

    private int word;
    private int held;

    Huffman(ByteBuffer in) throws IOException {
        this.in = in;
        LercBlob.require(in.getInt() >= 2 && in.getInt() == SYMBOLS);
        // The symbols in use are a range that may wrap around.
        int first = in.getInt();
        int end = in.getInt();
        LercBlob.require(first >= 0 && first < end && end - first <= SYMBOLS);
        int[] lengths = PackedIntegers.read(in, end - first);
        int nodes = 1;
        for (int n = 0; n < lengths.length; n++) {
            LercBlob.require(lengths[n] <= MOST_BITS);
            for (int left = lengths[n], node = 0; left > 0; left--) {
                int child = 2 * node + bit();
                if (tree[child] == 0) {
                    tree[child] = left == 1 ? ~((first + n) % SYMBOLS) : nodes++;
                }
                node = tree[child];
            }
        }
        held = 0;
    }

    int next() {
        int node = 0;
        do {
            node = tree[2 * node + bit()];
        } while (node > 0);
        return Objects.checkIndex(~node, SYMBOLS);
    }

    private int bit() {
        if (held == 0) {
            word = in.getInt();
            held = Integer.SIZE;
        }
        return (word >>> --held) & 1;
    }
}

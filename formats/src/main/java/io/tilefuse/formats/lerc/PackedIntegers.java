package io.tilefuse.formats.lerc;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads a list of integers with equally few bits each, or of indices into a table of such integers. */
final class PackedIntegers {
    private static final int HAS_TABLE = 32;

    private PackedIntegers() {}

    static int[] read(ByteBuffer in, int count) throws IOException {
        int flags = in.get() & 0xff;
        int stated = switch (flags >> 6) {
            case 0 -> in.getInt();
            case 1 -> in.getChar();
            default -> in.get() & 0xff;
        };
        LercBlob.require(stated == count);
        if ((flags & HAS_TABLE) == 0) {
            return unpack(in, count, flags & 31);
        }
        // The table's first entry is 0, and is not stored.
        int entries = (in.get() & 0xff) - 1;
        LercBlob.require(entries > 0);
        int[] table = unpack(in, entries, flags & 31);
        return Arrays.stream(unpack(in, count, Integer.SIZE - Integer.numberOfLeadingZeros(entries)))
                .map(index -> index == 0 ? 0 : table[index - 1])
                .toArray();
    }

    /** The lowest bit comes first. */
    private static int[] unpack(ByteBuffer in, int count, int bits) {
        int[] numbers = new int[count];
        long window = 0;
        for (int n = 0, held = 0; n < count; n++, held -= bits) {
            for (; held < bits; held += 8) {
                window |= (in.get() & 0xffL) << held;
            }
            numbers[n] = (int) (window & ((1L << bits) - 1));
            window >>>= bits;
        }
        return numbers;
    }
}

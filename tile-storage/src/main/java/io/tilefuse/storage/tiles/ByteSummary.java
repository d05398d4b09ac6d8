package io.tilefuse.storage.tiles;

import io.tilefuse.model.tile.Summary;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Summarises bytes eight at a time, since HotSpot vectorises none of this. The even and the odd bytes of a word are
 * spread over lanes of 16 bits, where sums have room and a carry into the ninth bit tells of a new extreme. That is
 * rare, and only then is a run looked at byte by byte.
 */
final class ByteSummary {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long EACH_LANE = 0x0001_0001_0001_0001L;
    private static final long LOW_BYTES = 0xff * EACH_LANE;
    private static final long NINTH_BITS = 0x100 * EACH_LANE;

    /** A lane takes two bytes of each word, and must stay below 2^16. */
    private static final int RUN_BYTES = 128 * Long.BYTES;

    private final byte[] values;

    /** Added to each value, so that signed ones too run from 0 to 255. */
    private final int bias;

    private int min = 255;
    private int max;
    private long sum;

    private ByteSummary(byte[] values, boolean signed) {
        this.values = values;
        this.bias = signed ? 128 : 0;
    }

    /** There must be at least one value. */
    static Summary of(byte[] values, int from, int to, boolean signed) {
        ByteSummary seen = new ByteSummary(values, signed);
        int next = from;
        for (; to - next >= RUN_BYTES; next += RUN_BYTES) {
            if (!seen.addWithinExtremes(next)) {
                seen.addEach(next, next + RUN_BYTES);
            }
        }
        seen.addEach(next, to);
        int count = to - from;
        return new Summary(count, 0, seen.min - seen.bias, seen.max - seen.bias, seen.sum - (long) seen.bias * count);
    }

    /** Adds a run, unless it has a new extreme. */
    private boolean addWithinExtremes(int from) {
        long flip = 0x0101 * EACH_LANE * bias;
        long headroom = (255 - max) * EACH_LANE;
        long floor = (256 - min) * EACH_LANE;
        long above = 0;
        long notBelow = NINTH_BITS;
        long sums = 0;
        for (int n = from; n < from + RUN_BYTES; n += Long.BYTES) {
            long word = (long) WORDS.get(values, n) ^ flip;
            long even = word & LOW_BYTES;
            long odd = (word >>> 8) & LOW_BYTES;
            above |= (even + headroom) | (odd + headroom);
            notBelow &= (even + floor) & (odd + floor);
            sums += even + odd;
        }
        if (((above | ~notBelow) & NINTH_BITS) != 0) {
            return false;
        }
        sum += (sums & 0xffff) + (sums >>> 16 & 0xffff) + (sums >>> 32 & 0xffff) + (sums >>> 48);
        return true;
    }

    private void addEach(int from, int to) {
        for (int n = from; n < to; n++) {
            int value = (values[n] + bias) & 0xff;
            if (value < min || value > max) {
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
            sum += value;
        }
    }
}

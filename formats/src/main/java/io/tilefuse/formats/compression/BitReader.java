package io.tilefuse.formats.compression;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads numbers of any width from bytes, highest bit first. Reading past their end is an error. */
public final class BitReader {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** One load holds at least this many bits from any place in its first byte. */
    private static final int WINDOW_BITS = Long.SIZE - 7;

    private final byte[] bytes;
    private final long end;
    private long position;

    public BitReader(byte[] bytes, int firstByte) {
        this(bytes, firstByte, bytes.length);
    }

    public BitReader(byte[] bytes, int firstByte, int endByte) {
        this.bytes = bytes;
        this.position = (long) firstByte * Byte.SIZE;
        this.end = (long) endByte * Byte.SIZE;
    }

    /** A number of 0 to 64 bits. */
    public long read(int width) {
        if (width > WINDOW_BITS) {
            return (read(width - Integer.SIZE) << Integer.SIZE) | read(Integer.SIZE);
        }
        return width == 0 ? 0 : windowAt(advance(width)) >>> -width;
    }

    /** Fills a part of an array with numbers of 0 to 32 bits. */
    public void read(int width, int[] into, int from, int to) {
        if (width == 0) {
            Arrays.fill(into, from, to, 0);
            return;
        }
        long at = advance((long) width * (to - from));
        for (int n = from; n < to; n++, at += width) {
            into[n] = (int) (windowAt(at) >>> -width);
        }
    }

    /** Counts the zeros before the next one, and passes that too. */
    public int readUnary() {
        for (int zeros = 0; ; zeros += WINDOW_BITS) {
            int more = Long.numberOfLeadingZeros(windowAt(position));
            if (more < WINDOW_BITS) {
                advance(more + 1);
                return zeros + more;
            }
            advance(WINDOW_BITS);
        }
    }

    /** Fills a part of an array with such counts. One load serves all that lie in it. */
    public void readUnary(int[] into, int from, int to) {
        for (int n = from; n < to; ) {
            long window = windowAt(position);
            if (window == 0) {
                into[n++] = readUnary();
                continue;
            }
            // The bits are taken from the low end, where clearing one need not wait for its count.
            long ones = Long.reverse(window);
            int used = 0;
            for (; ones != 0 && n < to; ones &= ones - 1) {
                int one = Long.numberOfTrailingZeros(ones);
                into[n++] = one - used;
                used = one + 1;
            }
            advance(used);
        }
    }

    public void skipToByte() {
        advance(-position & 7);
    }

    /** Passes some bits, and gives the place of the first. */
    public long advance(long count) {
        if (count > end - position) {
            throw Unpacking.damaged("its packed numbers end early");
        }
        position += count;
        return position - count;
    }

    private long windowAt(long bit) {
        int first = (int) (bit >> 3);
        return (first <= bytes.length - Long.BYTES ? (long) LONGS.get(bytes, first) : lastBytes(first)) << (bit & 7);
    }

    private long lastBytes(int first) {
        long window = 0;
        for (int at = first; at < first + Long.BYTES; at++) {
            window = (window << Byte.SIZE) | (at < bytes.length ? bytes[at] & 0xff : 0);
        }
        return window;
    }
}

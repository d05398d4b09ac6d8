package io.tilefuse.model.tile;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Byte shuffling: the first bytes of all values, then the second bytes, and so on. The high bytes of neighbouring
 * cells are mostly equal, and a compressor sees that only when they are side by side.
 *
 * <p>Moving one byte at a time is slower than the compressor. So the loops move whole values on one side, with a fixed
 * step for each width, which lets the JVM drop their bounds checks.
 */
public final class Shuffle {
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EVEN_BYTES = 0x00ff_00ff_00ff_00ffL;
    private static final long EVEN_SHORTS = 0x0000_ffff_0000_ffffL;

    private Shuffle() {}

    /** The shuffled bytes of values that are 2, 4 or 8 bytes wide, in the spare buffer. Single bytes stay where they are. */
    public static byte[] split(byte[] values, int bytes, int width, byte[] planes) {
        int count = bytes / width;
        switch (width) {
            case 2 -> {
                for (int n = 0; n < count; n++) {
                    short value = (short) SHORTS.get(values, 2 * n);
                    planes[n] = (byte) value;
                    planes[count + n] = (byte) (value >> 8);
                }
            }
            case 4 -> {
                for (int n = 0; n < count; n++) {
                    scatter((int) INTS.get(values, 4 * n), planes, n, count);
                }
            }
            case 8 -> {
                for (int n = 0; n < count; n++) {
                    scatter((int) INTS.get(values, 8 * n), planes, n, count);
                }
                for (int n = 0; n < count; n++) {
                    scatter((int) INTS.get(values, 8 * n + 4), planes, 4 * count + n, count);
                }
            }
            default -> {
                return values;
            }
        }
        return planes;
    }

    /** The reverse of {@link #split}, for values of any width. */
    public static byte[] join(byte[] planes, int bytes, int width, byte[] values) {
        int count = bytes / width;
        switch (width) {
            case 2 -> {
                for (int n = 0; n < count; n++) {
                    SHORTS.set(values, 2 * n, (short) ((planes[n] & 0xff) | (planes[count + n] << 8)));
                }
            }
            case 4 -> {
                for (int n = 0; n < count; n++) {
                    INTS.set(values, 4 * n, gather(planes, n, count));
                }
            }
            case 8 -> {
                for (int n = 0; n < count; n++) {
                    INTS.set(values, 8 * n, gather(planes, n, count));
                }
                for (int n = 0; n < count; n++) {
                    INTS.set(values, 8 * n + 4, gather(planes, 4 * count + n, count));
                }
            }
            case 1 -> {
                return planes;
            }
            default -> {
                for (int n = 0; n < count * width; n++) {
                    values[n] = planes[n % width * count + n / width];
                }
            }
        }
        return values;
    }

    /** Joins the planes of so many little-endian values straight into a channel, from one of its cells on. */
    public static void join(byte[] planes, int count, Channel into, int first) {
        Object values = into.values();
        if (values instanceof float[] floats) {
            join(planes, count, floats, first);
        } else if (values instanceof double[] doubles) {
            join(planes, count, doubles, first);
        } else if (values instanceof short[] shorts) {
            join(planes, count, shorts, first);
        } else if (values instanceof int[] ints) {
            join(planes, count, ints, first);
        } else if (values instanceof long[] longs) {
            join(planes, count, longs, first);
        } else {
            System.arraycopy(planes, 0, values, first, count);
        }
    }

    // A method for each type, so that HotSpot compiles only the loops that run.

    private static void join(byte[] planes, int count, short[] into, int first) {
        for (int n = 0; n < count; n++) {
            into[first + n] = (short) ((planes[n] & 0xff) | (planes[count + n] << 8));
        }
    }

    private static void join(byte[] planes, int count, int[] into, int first) {
        for (int n = 0; n < count; n++) {
            into[first + n] = gather(planes, n, count);
        }
    }

    /** Most large data are floats. Transposing eight bytes of each plane at once is twice as fast as moving single ones. */
    private static void join(byte[] planes, int count, float[] into, int first) {
        int whole = count & -Long.BYTES;
        for (int n = 0; n < whole; n += Long.BYTES) {
            long a = (long) LONGS.get(planes, n);
            long b = (long) LONGS.get(planes, n + count);
            long c = (long) LONGS.get(planes, n + 2 * count);
            long d = (long) LONGS.get(planes, n + 3 * count);
            long ab = ((a >>> 8) ^ b) & EVEN_BYTES;
            long cd = ((c >>> 8) ^ d) & EVEN_BYTES;
            a ^= ab << 8;
            b ^= ab;
            c ^= cd << 8;
            d ^= cd;
            long ac = ((a >>> 16) ^ c) & EVEN_SHORTS;
            long bd = ((b >>> 16) ^ d) & EVEN_SHORTS;
            putHalves(a ^ (ac << 16), into, first + n);
            putHalves(b ^ (bd << 16), into, first + n + 1);
            putHalves(c ^ ac, into, first + n + 2);
            putHalves(d ^ bd, into, first + n + 3);
        }
        for (int n = whole; n < count; n++) {
            into[first + n] = Float.intBitsToFloat(gather(planes, n, count));
        }
    }

    private static void join(byte[] planes, int count, long[] into, int first) {
        for (int n = 0; n < count; n++) {
            into[first + n] = gatherWide(planes, n, count);
        }
    }

    private static void join(byte[] planes, int count, double[] into, int first) {
        for (int n = 0; n < count; n++) {
            into[first + n] = Double.longBitsToDouble(gatherWide(planes, n, count));
        }
    }

    private static void putHalves(long two, float[] into, int at) {
        into[at] = Float.intBitsToFloat((int) two);
        into[at + 4] = Float.intBitsToFloat((int) (two >>> 32));
    }

    private static long gatherWide(byte[] planes, int at, int count) {
        return Integer.toUnsignedLong(gather(planes, at, count)) | ((long) gather(planes, at + 4 * count, count) << 32);
    }

    private static void scatter(int value, byte[] planes, int at, int count) {
        planes[at] = (byte) value;
        planes[at + count] = (byte) (value >> 8);
        planes[at + 2 * count] = (byte) (value >> 16);
        planes[at + 3 * count] = (byte) (value >> 24);
    }

    private static int gather(byte[] planes, int at, int count) {
        return (planes[at] & 0xff)
                | ((planes[at + count] & 0xff) << 8)
                | ((planes[at + 2 * count] & 0xff) << 16)
                | (planes[at + 3 * count] << 24);
    }
}

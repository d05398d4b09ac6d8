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

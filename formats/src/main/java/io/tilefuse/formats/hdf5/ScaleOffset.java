package io.tilefuse.formats.hdf5;

import io.tilefuse.formats.compression.BitReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Undoes the filter that keeps a chunk's least number, and each number's distance from it in as few bits as will do.
 * Floats are first rounded to some decimal places. A distance of all ones stands for the fill value, if there is one.
 */
final class ScaleOffset {
    private static final int HEADER_BYTES = 21;

    // The places of the filter's parameters.
    private static final int METHOD = 0;
    private static final int PRECISION = 1;
    private static final int COUNT = 2;
    private static final int SIZE = 4;
    private static final int BIG_ENDIAN = 6;
    private static final int HAS_FILL = 7;
    private static final int FILL = 8;

    private static final int DECIMAL_PLACES = 0;
    private static final int INTEGERS = 2;

    private ScaleOffset() {}

    static byte[] decode(byte[] stored, int[] parameters, int mostBytes) {
        int size = parameters[SIZE];
        boolean real = parameters[METHOD] == DECIMAL_PLACES;
        if (parameters[METHOD] == INTEGERS && parameters[PRECISION] == size * Byte.SIZE) {
            return stored;
        }
        ByteBuffer header = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
        int width = header.getInt(0);
        long least = header.getLong(5);
        long length = (long) parameters[COUNT] * size;
        if (size < 1
                || size > Long.BYTES
                || length > mostBytes
                || width < 0
                || width > size * Byte.SIZE
                || (!real && parameters[METHOD] != INTEGERS)) {
            throw CheckedStorage.damaged("a chunk's scale and offset are impossible");
        }
        long fill = Integer.toUnsignedLong(parameters[FILL]) | ((long) parameters[FILL + 1] << Integer.SIZE);
        BitReader distances = new BitReader(stored, HEADER_BYTES);
        byte[] plain = new byte[Math.toIntExact(length)];
        for (int at = 0; at < length; at += size) {
            long bits = distances.read(width);
            if (width == size * Byte.SIZE) {
                bits = Long.reverseBytes(bits) >>> (Long.SIZE - width); // Nothing was gained, so they were copied.
            } else if (parameters[HAS_FILL] == 1 && bits == (1L << width) - 1) {
                bits = fill;
            } else {
                bits = real ? floatBits(bits, least, size, parameters[PRECISION]) : least + bits;
            }
            for (int n = 0; n < size; n++) {
                plain[at + (parameters[BIG_ENDIAN] == 1 ? size - 1 - n : n)] = (byte) (bits >> (Byte.SIZE * n));
            }
        }
        return plain;
    }

    private static long floatBits(long distance, long least, int size, int places) {
        double scale = Math.pow(10, places);
        return size == Float.BYTES
                ? Float.floatToRawIntBits((float) distance / (float) scale + Float.intBitsToFloat((int) least))
                : Double.doubleToRawLongBits((double) distance / scale + Double.longBitsToDouble(least));
    }
}

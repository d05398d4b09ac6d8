package io.tilefuse.formats.hdf5;

/** Reads numbers of any width from bytes, highest bit first. */
final class BitReader {
    private final byte[] bytes;
    private long position;

    BitReader(byte[] bytes, int firstByte) {
        this.bytes = bytes;
        this.position = (long) firstByte * Byte.SIZE;
    }

    long read(int count) {
        long value = 0;
        for (int left = count; left > 0; ) {
            int inByte = Byte.SIZE - (int) (position & 7);
            int taken = Math.min(left, inByte);
            value = (value << taken) | ((bytes[(int) (position >> 3)] >> (inByte - taken)) & ((1 << taken) - 1));
            position += taken;
            left -= taken;
        }
        return value;
    }
}

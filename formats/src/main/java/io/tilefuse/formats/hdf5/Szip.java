package io.tilefuse.formats.hdf5;

import io.tilefuse.formats.compression.AdaptiveRice;
import io.tilefuse.formats.compression.BitReader;
import io.tilefuse.formats.compression.Shuffles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Undoes szip, in which much of NASA's and the weather services' data comes. It is {@link AdaptiveRice} coding with an
 * interval for each scan line, which is padded to whole blocks.
 */
final class Szip {
    // Bits of the filter's first parameter.
    private static final int BIG_ENDIAN = 16;
    private static final int DIFFERENCES = 32;

    private Szip() {}

    /** @param parameters the options, and the pixels of a block, the bits of a pixel and the pixels of a line */
    static byte[] decode(byte[] stored, int[] parameters, int mostBytes) {
        int length = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN).getInt();
        int blockLength = parameters[1];
        int pixelBits = parameters[2];
        int lineLength = parameters[3];
        // Wide pixels are shuffled, and their bytes coded one by one.
        boolean shuffled = pixelBits == 32 || pixelBits == 64;
        int bits = shuffled ? Byte.SIZE : pixelBits;
        if (length < 0
                || length > mostBytes
                || blockLength < 2
                || blockLength > 64
                || lineLength < 1
                || lineLength > 8192
                || bits < 1
                || bits > 24) {
            throw CheckedStorage.damaged("a chunk's szip parameters are impossible");
        }
        int width = bits > 16 ? 4 : bits > 8 ? 2 : 1;
        boolean big = (parameters[0] & BIG_ENDIAN) != 0;
        AdaptiveRice coder = new AdaptiveRice(
                new BitReader(stored, Integer.BYTES), bits, blockLength, (parameters[0] & DIFFERENCES) != 0, false);
        int[] line = new int[(lineLength + blockLength - 1) / blockLength * blockLength];
        byte[] bytes = new byte[length];
        for (int at = 0; at + width <= length; ) {
            int count = Math.min(lineLength, (length - at) / width);
            coder.readInterval(line, count);
            for (int n = 0; n < count; n++) {
                for (int part = 0; part < width; part++) {
                    bytes[at++] = (byte) (line[n] >> (Byte.SIZE * (big ? width - 1 - part : part)));
                }
            }
        }
        return shuffled ? Shuffles.ofBytes(bytes, pixelBits / Byte.SIZE) : bytes;
    }
}

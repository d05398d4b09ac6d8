package io.tilefuse.storage.tiles;

/**
 * Byte shuffling: the first bytes of all values, then the second bytes, and so on. The high bytes of neighbouring
 * cells are mostly equal, and a compressor sees that only when they are side by side.
 */
final class Shuffle {
    private Shuffle() {}

    /** The shuffled bytes: in the spare buffer, or where they are if values are single bytes. */
    static byte[] split(byte[] values, int bytes, int width, byte[] spare) {
        if (width == 1) {
            return values;
        }
        int count = bytes / width;
        for (int plane = 0; plane < width; plane++) {
            for (int n = 0; n < count; n++) {
                spare[plane * count + n] = values[n * width + plane];
            }
        }
        return spare;
    }

    /** The reverse of {@link #split}. */
    static byte[] join(byte[] planes, int bytes, int width, byte[] spare) {
        if (width == 1) {
            return planes;
        }
        int count = bytes / width;
        for (int plane = 0; plane < width; plane++) {
            for (int n = 0; n < count; n++) {
                spare[n * width + plane] = planes[plane * count + n];
            }
        }
        return spare;
    }
}

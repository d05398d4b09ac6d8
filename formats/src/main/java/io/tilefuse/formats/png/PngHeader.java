package io.tilefuse.formats.png;

import io.tilefuse.api.ErrorCode;
import java.nio.ByteBuffer;

/** The chunk {@code IHDR}, which says what the rows hold. */
record PngHeader(int width, int height, int depth, int colorType, boolean interlaced) {
    static final long SIGNATURE = 0x89504e470d0a1a0aL;
    static final int GREY = 0;
    static final int RGB = 2;
    static final int PALETTE = 3;
    static final int GREY_ALPHA = 4;
    static final int RGB_ALPHA = 6;
    static final int BYTES = 13;

    /** Rows are held whole. This is also the widest picture that libpng reads unless it is told otherwise. */
    private static final int MOST_WIDTH = 1_000_000;

    static PngHeader of(long width, long height, int depth, int colorType, boolean interlaced) {
        if (width > MOST_WIDTH || height > Integer.MAX_VALUE) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("a PNG of %d by %d pixels is too large", width, height)
                    .advise("It may be " + MOST_WIDTH + " pixels wide and " + Integer.MAX_VALUE + " high.");
        }
        return new PngHeader((int) width, (int) height, depth, colorType, interlaced);
    }

    static PngHeader parse(byte[] chunk) {
        ByteBuffer fields = ByteBuffer.wrap(chunk);
        int width = fields.getInt();
        int height = fields.getInt();
        int depth = fields.get();
        int colorType = fields.get();
        boolean allowed = switch (colorType) {
            case GREY -> Integer.bitCount(depth) == 1 && depth <= 16;
            case PALETTE -> Integer.bitCount(depth) == 1 && depth <= 8;
            case RGB, GREY_ALPHA, RGB_ALPHA -> depth == 8 || depth == 16;
            default -> false;
        };
        int compressionAndFilter = fields.getShort();
        int interlace = fields.get() & 0xff;
        if (width <= 0 || height <= 0 || !allowed || compressionAndFilter != 0 || interlace > 1) {
            throw ChunkReader.damaged("its header holds values that the format does not allow");
        }
        return of(width, height, depth, colorType, interlace == 1);
    }

    byte[] toBytes() {
        return ByteBuffer.allocate(BYTES)
                .putInt(width)
                .putInt(height)
                .put((byte) depth)
                .put((byte) colorType)
                .put(BYTES - 1, (byte) (interlaced ? 1 : 0))
                .array();
    }

    int bands() {
        return switch (colorType) {
            case GREY_ALPHA -> 2;
            case RGB -> 3;
            case RGB_ALPHA -> 4;
            default -> 1;
        };
    }

    /** The size of a pixel whose samples have a byte or two each. */
    int pixelBytes() {
        return depth == 16 ? 2 * bands() : bands();
    }

    /** The size in the file of a row of this many pixels. */
    int rowBytes(int pixels) {
        return (pixels * bands() * depth + 7) / 8;
    }
}

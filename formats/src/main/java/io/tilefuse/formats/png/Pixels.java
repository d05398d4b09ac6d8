package io.tilefuse.formats.png;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Writes a picture that is already coloured. One with few colours gets a palette, which leaves a quarter to deflate. */
public final class Pixels {
    private static final int MOST_COLOURS = 256;
    private static final int SLOT_BITS = 11;
    private static final int FASTEST = 1;

    private Pixels() {}

    /** Each pixel is 0xRRGGBBAA, and they go row by row. */
    public static void write(int[] pixels, int width, OutputStream out) throws IOException {
        byte[] indices = new byte[pixels.length];
        int[] palette = palette(pixels, indices);
        PngHeader header = PngHeader.of(
                width,
                pixels.length / width,
                Byte.SIZE,
                palette.length > 0 ? PngHeader.PALETTE : PngHeader.RGB_ALPHA,
                false);
        ChunkWriter chunks = new ChunkWriter(out);
        chunks.write("IHDR", header.toBytes());
        byte[] samples = indices;
        if (palette.length > 0) {
            writePalette(palette, chunks);
        } else {
            samples = new byte[Integer.BYTES * pixels.length];
            ByteBuffer.wrap(samples).asIntBuffer().put(pixels);
        }
        int rowBytes = header.rowBytes(width);
        try (RowWriter rows = new RowWriter(header, FASTEST, chunks)) {
            for (int at = 0; at < samples.length; at += rowBytes) {
                rows.write(Arrays.copyOfRange(samples, at, at + rowBytes));
            }
            rows.finish();
        }
        chunks.write("IEND", new byte[0]);
    }

    /** Finds the distinct colours and each pixel's place among them, or none if there are too many. */
    private static int[] palette(int[] pixels, byte[] indices) {
        int[] colours = new int[1 + MOST_COLOURS];
        short[] slots = new short[1 << SLOT_BITS]; // an open hash table of places in colours, from 1
        short count = 0;
        for (int n = 0; n < pixels.length; n++) {
            int slot = (pixels[n] * 0x9e3779b1) >>> (Integer.SIZE - SLOT_BITS);
            while (slots[slot] != 0 && colours[slots[slot]] != pixels[n]) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] == 0) {
                if (count == MOST_COLOURS) {
                    return new int[0];
                }
                slots[slot] = ++count;
                colours[count] = pixels[n];
            }
            indices[n] = (byte) (slots[slot] - 1);
        }
        return Arrays.copyOfRange(colours, 1, 1 + count);
    }

    private static void writePalette(int[] palette, ChunkWriter chunks) throws IOException {
        ByteBuffer colours = ByteBuffer.allocate(3 * palette.length);
        ByteBuffer opacities = ByteBuffer.allocate(palette.length);
        for (int colour : palette) {
            colours.putShort((short) (colour >> 16)).put((byte) (colour >> 8));
            opacities.put((byte) colour);
        }
        chunks.write("PLTE", colours.array());
        chunks.write("tRNS", opacities.array());
    }
}

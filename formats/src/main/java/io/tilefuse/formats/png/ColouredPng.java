package io.tilefuse.formats.png;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Writes a picture that is already coloured. One with few colours gets a palette, which leaves a quarter or an eighth to deflate. */
public final class ColouredPng {
    private static final int MOST_COLOURS = 256;
    private static final int NIBBLE = 4;
    private static final int SLOT_BITS = 11;
    private static final int FASTEST = 1;

    private ColouredPng() {}

    /** Each pixel is 0xRRGGBBAA, and they go row by row. */
    public static void write(int[] pixels, int width, OutputStream out) throws IOException {
        byte[] indices = new byte[pixels.length];
        int[] palette = palette(pixels, indices);
        boolean halves = palette.length > 0 && palette.length <= 1 << NIBBLE && width % 2 == 0;
        PngHeader header = PngHeader.of(
                width,
                pixels.length / width,
                halves ? NIBBLE : Byte.SIZE,
                palette.length > 0 ? PngHeader.PALETTE : PngHeader.RGB_ALPHA,
                false);
        ChunkWriter chunks = new ChunkWriter(out);
        chunks.write("IHDR", header.toBytes());
        byte[] samples = halves ? inPairs(indices) : indices;
        if (palette.length > 0) {
            writePalette(palette, chunks);
        } else {
            samples = new byte[Integer.BYTES * pixels.length];
            ByteBuffer.wrap(samples).asIntBuffer().put(pixels);
        }
        int rowBytes = header.rowBytes(width);
        RowWriter rows = new RowWriter(
                header,
                FASTEST,
                chunks,
                (tasks, task) -> IntStream.range(0, tasks).forEach(task));
        for (int at = 0; at < samples.length; at += rowBytes) {
            rows.write(Arrays.copyOfRange(samples, at, at + rowBytes));
        }
        chunks.write("IEND", new byte[0]);
    }

    /** Finds the distinct colours and each pixel's place among them, or none if there are too many. */
    private static int[] palette(int[] pixels, byte[] indices) {
        int[] colours = new int[MOST_COLOURS];
        // An open hash table. A slot has a colour in its upper half, and in the lower one its place, counted from 1.
        long[] slots = new long[1 << SLOT_BITS];
        int count = 0;
        for (int n = 0; n < pixels.length; n++) {
            int pixel = pixels[n];
            int slot = (pixel * 0x9e3779b1) >>> (Integer.SIZE - SLOT_BITS);
            long found = slots[slot];
            while (found == 0 || (int) (found >> Integer.SIZE) != pixel) {
                if (found != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                } else if (count == MOST_COLOURS) {
                    return new int[0];
                } else {
                    colours[count++] = pixel;
                    slots[slot] = (long) pixel << Integer.SIZE | count;
                }
                found = slots[slot];
            }
            indices[n] = (byte) (found - 1);
        }
        return Arrays.copyOf(colours, count);
    }

    private static byte[] inPairs(byte[] indices) {
        byte[] pairs = new byte[indices.length / 2];
        for (int n = 0; n < pairs.length; n++) {
            pairs[n] = (byte) (indices[2 * n] << NIBBLE | indices[2 * n + 1]);
        }
        return pairs;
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

package io.tilefuse.formats.png;

import io.tilefuse.formats.compression.Zlib;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Checksum;
import java.util.zip.Deflater;

/**
 * Some rows of a picture, which are filtered and deflated together.
 *
 * <p>Deflating takes nearly all the time, and what helps it depends on the picture. So each batch is sampled for
 * repeats. A map of a few colours has many, which any filter would break up. Other rows become their differences from
 * the row above. If those do not repeat either, as in a photograph, looking for matches is wasted: Huffman codes alone
 * take half the time, and the file is no larger.
 */
final class RowBatch {
    private static final int BUFFER_BYTES = 32 << 10;
    private static final byte FILTER_UP = 2;
    private static final int SAMPLES = 509;
    private static final int TABLE_BITS = 10;

    /** Above this level, the user has asked for the search whatever it costs. */
    private static final int MOST_FAST_LEVEL = 3;

    private final int level;
    private final boolean mayFilter;
    private final int pixelBytes;
    private final int lineBytes;

    /** Lines are rows that start with their filter, which is 0 for none. The first is the one above the batch. */
    private byte[] lines;

    private int end;

    RowBatch(PngHeader header, int level, int rows, byte[] above) {
        this.level = level;
        this.mayFilter = level > 0 && header.depth() >= Byte.SIZE;
        this.pixelBytes = header.pixelBytes();
        this.lineBytes = 1 + above.length;
        this.lines = new byte[lineBytes * (1 + rows)];
        add(above);
    }

    void add(byte[] row) {
        System.arraycopy(row, 0, lines, end + 1, row.length);
        end += lineBytes;
    }

    boolean isFull() {
        return end == lines.length;
    }

    /** Whether {@link #wholeStream} deflates it as {@link #deflate} would. */
    boolean suitsOneCall() {
        return level > 0 && (!mayFilter || repeats());
    }

    /** The zlib stream of a picture that has no other rows, from a library that is faster but cannot make a part. */
    byte[] wholeStream() {
        return Zlib.deflate(Arrays.copyOfRange(lines, lineBytes, end), level);
    }

    /** Filters the rows, and gives them as blocks that end on a whole byte and refer to nothing before them. */
    byte[] deflate(boolean endsStream) {
        boolean plain = !mayFilter || repeats();
        if (!plain) {
            lines = differences();
        }
        Deflater deflater = new Deflater(level, true);
        try {
            ByteArrayOutputStream blocks = new ByteArrayOutputStream();
            byte[] buffer = new byte[BUFFER_BYTES];
            if (!plain && level <= MOST_FAST_LEVEL && !repeats()) {
                deflater.setStrategy(Deflater.HUFFMAN_ONLY);
                // A new strategy takes effect only after the next call, which would use the old one on its input.
                blocks.write(buffer, 0, deflater.deflate(buffer));
            }
            deflater.setInput(lines, lineBytes, end - lineBytes);
            if (endsStream) {
                deflater.finish();
            }
            int count;
            do {
                count = deflater.deflate(buffer, 0, buffer.length, Deflater.SYNC_FLUSH);
                blocks.write(buffer, 0, count);
            } while (endsStream ? !deflater.finished() : count == buffer.length || !deflater.needsInput());
            return blocks.toByteArray();
        } finally {
            deflater.end();
        }
    }

    /** Adds what was deflated. */
    void addTo(Checksum checksum) {
        checksum.update(lines, lineBytes, end - lineBytes);
    }

    private byte[] differences() {
        byte[] differences = new byte[end];
        for (int at = lineBytes; at < end; at++) {
            differences[at] = (byte) (lines[at] - lines[at - lineBytes]);
        }
        for (int at = lineBytes; at < end; at += lineBytes) {
            differences[at] = FILTER_UP;
        }
        return differences;
    }

    /** Whether a quarter of some evenly spread pixels start with four bytes that an earlier one started with. */
    private boolean repeats() {
        ByteBuffer words = ByteBuffer.wrap(lines);
        int[] seen = new int[1 << TABLE_BITS];
        int step = 1 + (end - lineBytes) / SAMPLES;
        int balance = 0;
        for (int at = lineBytes + 1; at + Integer.BYTES <= end; at += step) {
            int word = words.getInt(at - (at - 1) % lineBytes % pixelBytes);
            int slot = (word * 0x9e3779b1) >>> (Integer.SIZE - TABLE_BITS);
            balance += seen[slot] == word ? 3 : -1;
            seen[slot] = word;
        }
        return balance >= 0;
    }
}

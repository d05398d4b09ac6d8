package io.tilefuse.formats.png;

import io.tilefuse.formats.compression.Zlib;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Deflater;

/**
 * Filters and deflates rows into {@code IDAT} chunks.
 *
 * <p>Deflating takes nearly all the time, and what helps it depends on the picture. So each batch of rows is sampled
 * for repeats. A map of a few colours has many, which any filter would break up. Other rows become their differences
 * from the row above. If those do not repeat either, as in a photograph, looking for matches is wasted: Huffman codes
 * alone take half the time, and the file is no larger.
 */
final class RowWriter implements AutoCloseable {
    private static final int BATCH_BYTES = 64 * 1024;

    /** A picture of no more than this is deflated in one call, by a faster library than a stream can use. */
    private static final int MOST_WHOLE_BYTES = 512 << 10;

    private static final int CHUNK_BYTES = 32 * 1024;
    private static final byte FILTER_NONE = 0;
    private static final byte FILTER_UP = 2;
    private static final int SAMPLES = 509;
    private static final int TABLE_BITS = 10;

    /** Above this level, the user has asked for the search whatever it costs. */
    private static final int MOST_FAST_LEVEL = 3;

    private final ChunkWriter chunks;
    private final int level;
    private final boolean mayFilter;
    private final boolean isOneBatch;
    private final int pixelBytes;
    private final int lineBytes;
    private final byte[] deflated = new byte[CHUNK_BYTES];
    private final Deflater deflater;
    private int deflatedLength;

    /** Lines are rows that start with their filter. The first line of both is the last of the batch before. */
    private final byte[] lines;

    private final byte[] differences;
    private int end;

    RowWriter(PngHeader header, int level, ChunkWriter chunks) {
        this.chunks = chunks;
        this.level = level;
        this.mayFilter = level > 0 && header.depth() >= Byte.SIZE;
        this.pixelBytes = header.pixelBytes();
        this.lineBytes = 1 + header.rowBytes(header.width());
        this.isOneBatch = (long) lineBytes * header.height() <= MOST_WHOLE_BYTES;
        int rows = isOneBatch ? header.height() : Math.min(header.height(), 1 + BATCH_BYTES / lineBytes);
        this.lines = new byte[lineBytes * (1 + rows)];
        this.differences = new byte[lines.length];
        this.end = lineBytes;
        this.deflater = new Deflater(level);
    }

    void write(byte[] row) throws IOException {
        if (end == lines.length) {
            writeBatch();
        }
        lines[end] = FILTER_NONE;
        System.arraycopy(row, 0, lines, end + 1, row.length);
        end += lineBytes;
    }

    void finish() throws IOException {
        if (isOneBatch && level > 0 && (!mayFilter || repeats(lines))) {
            byte[] whole = Zlib.deflate(Arrays.copyOfRange(lines, lineBytes, end), level);
            chunks.write("IDAT", whole);
            return;
        }
        writeBatch();
        deflater.finish();
        while (!deflater.finished()) {
            deflate();
        }
    }

    @Override
    public void close() {
        deflater.end();
    }

    private void writeBatch() throws IOException {
        boolean plain = !mayFilter || repeats(lines);
        if (!plain) {
            subtractAbove();
        }
        boolean search = plain || level > MOST_FAST_LEVEL || repeats(differences);
        deflater.setStrategy(search ? Deflater.DEFAULT_STRATEGY : Deflater.HUFFMAN_ONLY);
        // A new strategy takes effect only after the next call, which would use the old one on its input.
        deflate();
        deflater.setInput(plain ? lines : differences, lineBytes, end - lineBytes);
        while (!deflater.needsInput()) {
            deflate();
        }
        System.arraycopy(lines, end - lineBytes, lines, 0, lineBytes);
        end = lineBytes;
    }

    private void subtractAbove() {
        for (int at = lineBytes; at < end; at++) {
            differences[at] = (byte) (lines[at] - lines[at - lineBytes]);
        }
        for (int at = lineBytes; at < end; at += lineBytes) {
            differences[at] = FILTER_UP;
        }
    }

    /** Whether a quarter of some evenly spread pixels start with four bytes that an earlier one started with. */
    private boolean repeats(byte[] batch) {
        ByteBuffer words = ByteBuffer.wrap(batch);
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

    private void deflate() throws IOException {
        deflatedLength += deflater.deflate(deflated, deflatedLength, deflated.length - deflatedLength);
        if (deflatedLength == deflated.length || deflater.finished()) {
            chunks.write("IDAT", deflated, deflatedLength);
            deflatedLength = 0;
        }
    }
}

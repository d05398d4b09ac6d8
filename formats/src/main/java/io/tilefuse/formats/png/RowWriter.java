package io.tilefuse.formats.png;

import java.io.IOException;
import java.util.zip.Deflater;

/** Filters and deflates rows into {@code IDAT} chunks. */
final class RowWriter implements AutoCloseable {
    private static final int CHUNK_BYTES = 32 * 1024;

    private final ChunkWriter chunks;
    private final Deflater deflater;
    private final byte[] deflated = new byte[CHUNK_BYTES];
    private final byte[] filtered;
    private int deflatedLength;

    RowWriter(PngHeader header, int level, ChunkWriter chunks) {
        this.chunks = chunks;
        this.filtered = new byte[1 + header.rowBytes(header.width())];
        this.deflater = new Deflater(level);
    }

    void write(byte[] row) throws IOException {
        System.arraycopy(row, 0, filtered, 1, row.length);
        deflater.setInput(filtered);
        while (!deflater.needsInput()) {
            deflate();
        }
    }

    void finish() throws IOException {
        deflater.finish();
        while (!deflater.finished()) {
            deflate();
        }
    }

    @Override
    public void close() {
        deflater.end();
    }

    private void deflate() throws IOException {
        deflatedLength += deflater.deflate(deflated, deflatedLength, deflated.length - deflatedLength);
        if (deflatedLength == deflated.length || deflater.finished()) {
            chunks.write("IDAT", deflated, deflatedLength);
            deflatedLength = 0;
        }
    }
}

package io.tilefuse.formats.png;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.zip.Adler32;

/**
 * Turns rows into {@code IDAT} chunks, and ends their stream with the picture's last row.
 *
 * <p>The rows are cut into {@link RowBatch batches}, each of which is deflated by itself and ends on a whole byte. So a
 * <em>wave</em> of them can be made on all threads, and together they are one zlib stream.
 */
final class RowWriter {
    private static final int BATCH_BYTES = 256 << 10;

    /** A picture of no more than this is one batch. */
    private static final int MOST_WHOLE_BYTES = 512 << 10;

    private static final long WAVE_BYTES = Math.min(
            2L * BATCH_BYTES * Runtime.getRuntime().availableProcessors(),
            Runtime.getRuntime().maxMemory() / 256);

    /** Deflate with a window of 32 KB. */
    private static final byte[] ZLIB_HEADER = {0x78, 0x01};

    /** Runs numbered tasks, on one thread or several. */
    interface RowThreads {
        void forEach(int tasks, IntConsumer task);
    }

    private final PngHeader header;
    private final int level;
    private final ChunkWriter chunks;
    private final RowThreads threads;
    private final int batchRows;
    private final long waveBatches;
    private final Adler32 checksum = new Adler32();
    private final List<RowBatch> wave = new ArrayList<>();
    private RowBatch batch;
    private int rowsLeft;
    private boolean begun;

    RowWriter(PngHeader header, int level, ChunkWriter chunks, RowThreads threads) {
        this.header = header;
        this.level = level;
        this.chunks = chunks;
        this.threads = threads;
        long lineBytes = 1L + header.rowBytes(header.width());
        this.rowsLeft = header.height();
        this.batchRows = lineBytes * rowsLeft <= MOST_WHOLE_BYTES ? rowsLeft : (int) (1 + BATCH_BYTES / lineBytes);
        this.waveBatches = Math.max(1, Math.round((double) WAVE_BYTES / (batchRows * lineBytes)));
        this.batch = new RowBatch(header, level, Math.min(batchRows, rowsLeft), new byte[(int) lineBytes - 1]);
    }

    void write(byte[] row) throws IOException {
        batch.add(row);
        rowsLeft--;
        if (!batch.isFull()) {
            return;
        }
        if (batchRows == header.height() && batch.suitsOneCall()) {
            chunks.write("IDAT", batch.wholeStream());
            return;
        }
        wave.add(batch);
        if (rowsLeft == 0 || wave.size() == waveBatches) {
            writeWave();
        }
        if (rowsLeft > 0) {
            batch = new RowBatch(header, level, Math.min(batchRows, rowsLeft), row);
        }
    }

    private void writeWave() throws IOException {
        byte[][] deflated = new byte[wave.size()][];
        int last = rowsLeft == 0 ? wave.size() - 1 : -1;
        threads.forEach(wave.size(), n -> deflated[n] = wave.get(n).deflate(n == last));
        for (int n = 0; n < deflated.length; n++) {
            wave.get(n).addTo(checksum);
            ByteBuffer data = ByteBuffer.allocate(ZLIB_HEADER.length + deflated[n].length + Integer.BYTES);
            if (!begun) {
                begun = true;
                data.put(ZLIB_HEADER);
            }
            data.put(deflated[n]);
            if (n == last) {
                data.putInt((int) checksum.getValue());
            }
            chunks.write("IDAT", data.array(), data.position());
        }
        wave.clear();
    }
}

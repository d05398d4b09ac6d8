package io.tilefuse.storage.h2;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.h2.mvstore.Chunk;
import org.h2.mvstore.DataUtils;

/**
 * One state of H2's file, named by the chunk that has its root. A chunk is what H2 writes at once: the pages that have
 * changed, and a list of the older chunks that are still needed.
 *
 * @param block where the chunk begins
 * @param time when it was written, which tells it from its namesake in another file
 */
record Checkpoint(int chunk, long block, long version, long time) {
    private static final int BLOCK_BYTES = 4096;

    /** H2's file begins with two copies of its header. */
    static final int HEADER_BYTES = 2 * BLOCK_BYTES;

    static Checkpoint at(Chunk<?> last) {
        return new Checkpoint(last.id, last.block, last.version, last.time);
    }

    /**
     * The header of a file in this state.
     *
     * @param clean whether H2 is to trust it after looking for the latest twenty chunks, rather than for all
     */
    ByteBuffer header(boolean clean) {
        String fields = "H:2,block:%x,blockSize:%x,chunk:%x,clean:%x,created:0,format:3,version:%x"
                .formatted(block, BLOCK_BYTES, chunk, clean ? 1 : 0, version);
        int checksum = DataUtils.getFletcher32(fields.getBytes(StandardCharsets.US_ASCII), 0, fields.length());
        byte[] line =
                (fields + ",fletcher:" + Integer.toHexString(checksum) + "\n").getBytes(StandardCharsets.US_ASCII);
        return ByteBuffer.allocate(HEADER_BYTES).put(0, line).put(BLOCK_BYTES, line);
    }
}

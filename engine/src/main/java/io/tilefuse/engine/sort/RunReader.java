package io.tilefuse.engine.sort;

import io.tilefuse.formats.io.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Steps through one sorted run of entries, each a rank and then an offset. */
final class RunReader {
    static final int ENTRY_BYTES = 2 * Long.BYTES;

    private final Bytes entries;
    private final ByteBuffer buffer;
    private final long end;
    private long next;
    private long rank;
    private long offset;

    /** A reader that stands before entry {@code first} and stops before entry {@code end}. */
    RunReader(Bytes entries, long first, long end, int bufferEntries) {
        this.entries = entries;
        this.buffer = ByteBuffer.allocate(bufferEntries * ENTRY_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .limit(0);
        this.next = first;
        this.end = end;
    }

    /** Moves to the next entry, if there is one. */
    boolean advance() {
        if (next == end) {
            return false;
        }
        if (!buffer.hasRemaining()) {
            buffer.clear().limit((int) Math.min(buffer.capacity(), (end - next) * ENTRY_BYTES));
            entries.read(next * ENTRY_BYTES, buffer);
            buffer.flip();
        }
        rank = buffer.getLong();
        offset = buffer.getLong();
        next++;
        return true;
    }

    long rank() {
        return rank;
    }

    long offset() {
        return offset;
    }

    /** Offsets break ties, which is what keeps the merge stable. */
    boolean precedes(RunReader other) {
        return rank == other.rank ? offset < other.offset : Long.compareUnsigned(rank, other.rank) < 0;
    }
}

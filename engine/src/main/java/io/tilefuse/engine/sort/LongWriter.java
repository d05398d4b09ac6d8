package io.tilefuse.engine.sort;

import io.tilefuse.formats.io.Spool;
import io.tilefuse.model.StopSignal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Appends longs to a spool, little-endian as raw cells are. */
final class LongWriter {
    private final Spool spool;
    private final ByteBuffer buffer = ByteBuffer.allocate(8192).order(ByteOrder.LITTLE_ENDIAN);

    LongWriter(Spool spool) {
        this.spool = spool;
    }

    void write(long value) {
        if (!buffer.hasRemaining()) {
            flush();
        }
        buffer.putLong(value);
    }

    void flush() {
        StopSignal.check();
        try {
            spool.write(buffer.array(), 0, buffer.position());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        buffer.clear();
    }
}

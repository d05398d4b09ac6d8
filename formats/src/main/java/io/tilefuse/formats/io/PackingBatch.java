package io.tilefuse.formats.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Blocks that wait to be compressed side by side, and are then written in their order. */
public final class PackingBatch {
    /** A few blocks for each processor, within what a small heap can spare for each of several exports. */
    private static final long MOST_BYTES = Math.min(
            Runtime.getRuntime().availableProcessors() * (4L << 20),
            Runtime.getRuntime().maxMemory() / 64);

    /** Runs numbered tasks, on any threads, and returns when all are done. */
    public interface TaskThreads {
        void forEach(int tasks, IntConsumer task);
    }

    /** Takes a block that has been compressed. */
    public interface PackedSink {
        void write(byte[] packed) throws IOException;
    }

    private final TaskThreads threads;
    private final List<Supplier<byte[]>> packers = new ArrayList<>();
    private final List<PackedSink> sinks = new ArrayList<>();
    private long bytes;

    public PackingBatch(TaskThreads threads) {
        this.threads = threads;
    }

    /** Says whether that filled the batch, which has then been written. */
    public boolean add(long plainBytes, Supplier<byte[]> packer, PackedSink sink) throws IOException {
        packers.add(packer);
        sinks.add(sink);
        bytes += plainBytes;
        boolean full = bytes >= MOST_BYTES;
        if (full) {
            flush();
        }
        return full;
    }

    public void flush() throws IOException {
        byte[][] packed = new byte[packers.size()][];
        threads.forEach(packed.length, n -> packed[n] = packers.get(n).get());
        for (int n = 0; n < packed.length; n++) {
            sinks.get(n).write(packed[n]);
        }
        packers.clear();
        sinks.clear();
        bytes = 0;
    }
}

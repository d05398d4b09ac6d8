package io.tilefuse.engine.sort;

import io.tilefuse.formats.io.Spool;
import java.util.function.Supplier;

/**
 * The external merge sort: sorted runs that follow each other in one spool. All but the last are equally long, so
 * their places need no index. A pass merges as many neighbours as memory has buffers for; with 32 MB, one pass is
 * enough for five billion keys.
 */
final class ExternalSort {
    private static final int LEAST_BUFFER_ENTRIES = 512;
    private static final int MOST_BUFFER_ENTRIES = 16 * 1024;

    private final Spool entries;
    private final long count;
    private final long runLength;

    private ExternalSort(Spool entries, long count, long runLength) {
        this.entries = entries;
        this.count = count;
        this.runLength = runLength;
    }

    static ExternalSort sorting(Ranks ranks, long count, int runLength, Spool into) {
        RankBatch batch = new RankBatch(runLength);
        LongWriter out = new LongWriter(into);
        for (long first = 0; first < count; first += runLength) {
            int size = (int) Math.min(runLength, count - first);
            batch.sortNext(ranks, size);
            for (int n = 0; n < size; n++) {
                out.write(batch.rank(n));
                out.write(first + batch.offset(n));
            }
        }
        out.flush();
        return new ExternalSort(into, count, runLength);
    }

    /** A spool with the offsets alone, in their final order. Every other spool is closed as soon as it is merged. */
    Spool mergeToOffsets(Supplier<Spool> spools, long memoryBytes) {
        long memoryEntries = memoryBytes / RunReader.ENTRY_BYTES;
        long runs = runsIn(count);
        long ways = Math.min(runs, Math.max(2, memoryEntries / LEAST_BUFFER_ENTRIES));
        int bufferEntries = (int) Math.max(LEAST_BUFFER_ENTRIES, Math.min(MOST_BUFFER_ENTRIES, memoryEntries / ways));
        boolean lastPass = ways == runs;
        long mergedLength = ways * runLength;

        Spool merged = spools.get();
        try (entries) {
            LongWriter out = new LongWriter(merged);
            for (long first = 0; first < count; first += mergedLength) {
                merge(open(first, Math.min(count, first + mergedLength), bufferEntries), out, !lastPass);
            }
            out.flush();
        }
        return lastPass ? merged : new ExternalSort(merged, count, mergedLength).mergeToOffsets(spools, memoryBytes);
    }

    private long runsIn(long length) {
        return (length + runLength - 1) / runLength;
    }

    private RunReader[] open(long first, long end, int bufferEntries) {
        RunReader[] readers = new RunReader[(int) runsIn(end - first)];
        for (int n = 0; n < readers.length; n++) {
            long start = first + n * runLength;
            readers[n] = new RunReader(entries, start, Math.min(end, start + runLength), bufferEntries);
            readers[n].advance();
        }
        return readers;
    }

    // A heap of our own, because PriorityQueue cannot replace its least element in one descent.
    private static void merge(RunReader[] heap, LongWriter out, boolean withRanks) {
        int size = heap.length;
        for (int n = size / 2 - 1; n >= 0; n--) {
            sink(heap, size, n);
        }
        while (size > 0) {
            if (withRanks) {
                out.write(heap[0].rank());
            }
            out.write(heap[0].offset());
            if (!heap[0].advance()) {
                heap[0] = heap[--size];
            }
            sink(heap, size, 0);
        }
    }

    private static void sink(RunReader[] heap, int size, int from) {
        RunReader sinking = heap[from];
        int place = from;
        for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
            if (child + 1 < size && heap[child + 1].precedes(heap[child])) {
                child++;
            }
            if (!heap[child].precedes(sinking)) {
                break;
            }
            heap[place] = heap[child];
            place = child;
        }
        heap[place] = sinking;
    }
}

package io.tilefuse.formats.remote;

import io.tilefuse.formats.io.Bytes;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A range of a remote file that has arrived or is on its way. Those of all files together take a small share of the
 * heap, and the oldest are forgotten first.
 */
final class FetchedRange {
    private static final long MOST_BYTES =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 16);
    private static final int ENTRY_BYTES = 256;

    /** Smaller ones may be coordinates, which are read again when their file is opened again. */
    private static final int LEAST_USED_UP_BYTES = 64 << 10;

    private static final Set<FetchedRange> KEPT = new LinkedHashSet<>();
    private static long keptBytes;

    final long start;
    final long end;

    /** Whether it is just what a reader announced, and not a guess at what it will want. */
    final boolean announced;

    final CompletableFuture<Bytes> content = new CompletableFuture<>();

    private final Map<Long, FetchedRange> file;
    private final AtomicLong unread;

    /** It enters itself in the ranges of its file, which any thread may take it out of. */
    static FetchedRange enter(Map<Long, FetchedRange> file, long start, long end, boolean announced) {
        FetchedRange range = new FetchedRange(file, start, end, announced);
        file.put(start, range);
        return range;
    }

    private FetchedRange(Map<Long, FetchedRange> file, long start, long end, boolean announced) {
        this.file = file;
        this.start = start;
        this.end = end;
        this.announced = announced;
        this.unread = new AtomicLong(end - start);
    }

    long length() {
        return end - start;
    }

    /** A file that came whole lies mostly on disk. */
    private long weight() {
        return ENTRY_BYTES + Math.min(length(), RangeRequests.MOST_HELD_BYTES);
    }

    void arrive(Bytes bytes) {
        synchronized (KEPT) {
            for (Iterator<FetchedRange> oldest = KEPT.iterator();
                    keptBytes + weight() > MOST_BYTES && oldest.hasNext(); ) {
                FetchedRange range = oldest.next();
                oldest.remove();
                keptBytes -= range.weight();
                range.file.remove(range.start, range);
            }
            KEPT.add(this);
            keptBytes += weight();
        }
        content.complete(bytes);
    }

    void fail(Throwable failure) {
        forget();
        content.completeExceptionally(failure);
    }

    /** A chunk is decoded once, so a scan leaves nothing behind. */
    void countRead(int bytes) {
        if (announced && length() >= LEAST_USED_UP_BYTES && unread.addAndGet(-bytes) <= 0) {
            forget();
        }
    }

    void forget() {
        file.remove(start, this);
        synchronized (KEPT) {
            keptBytes -= KEPT.remove(this) ? weight() : 0;
        }
    }
}

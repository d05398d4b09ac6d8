package io.tilefuse.storage.h2;

import io.tilefuse.api.support.Daemons;
import java.lang.ref.SoftReference;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.WriteBuffer;
import org.jspecify.annotations.Nullable;

/** Writes the chunks of a load, between checkpoints. Nothing here makes anything durable, or is needed for that. */
final class BulkWrites {
    /** Less than this waits in memory for the next checkpoint, so that small statements share a chunk. */
    static final int MOST_UNSTORED_BYTES = 1 << 20;

    /** H2 uses its own buffers again up to this size. A larger one it would grow anew for each chunk. */
    private static final int H2_BUFFER_BYTES = 3 << 20;

    /** The system would otherwise leave a load in its cache, and the commit would wait for all of it. */
    private static final long BYTES_PER_EARLY_SYNC = 32 << 20;

    /** Room for a load's batch that is being written, and for the next. */
    private static final int UNSAVED_BYTES =
            (int) Math.min(48 << 20, Runtime.getRuntime().maxMemory() / 20);

    private static final Executor SYNCER = Executors.newCachedThreadPool(Daemons.named("tilefuse-sync"));

    private final MVStore store;
    private final FreezingFile file;
    private final AtomicLong unsyncedBytes = new AtomicLong();
    private final AtomicBoolean syncing = new AtomicBoolean();
    private SoftReference<@Nullable WriteBuffer> buffer = new SoftReference<>(null);

    BulkWrites(MVStore store, FreezingFile file) {
        this.store = store;
        this.file = file;
        H2Internals.allowUnsaved(store, UNSAVED_BYTES);
    }

    /** Frees the memory of tiles that have been inserted. */
    void store() {
        int bytes = store.getUnsavedMemory();
        if (bytes <= MOST_UNSTORED_BYTES) {
            return;
        }
        if (bytes > H2_BUFFER_BYTES) {
            offerBuffer(bytes);
        }
        store.commit();
        if (unsyncedBytes.addAndGet(bytes) > BYTES_PER_EARLY_SYNC && syncing.compareAndSet(false, true)) {
            unsyncedBytes.set(0);
            SYNCER.execute(() -> {
                file.force(false); // a failure freezes the file, so the commit learns of it
                syncing.set(false);
            });
        }
    }

    private synchronized void offerBuffer(int bytes) {
        WriteBuffer kept = buffer.get();
        if (kept == null || kept.capacity() < bytes) {
            kept = new WriteBuffer(bytes + MOST_UNSTORED_BYTES);
            buffer = new SoftReference<>(kept);
        }
        H2Internals.offerWriteBuffer(store, kept);
    }
}

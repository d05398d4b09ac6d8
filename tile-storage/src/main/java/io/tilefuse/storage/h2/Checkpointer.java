package io.tilefuse.storage.h2;

import io.tilefuse.storage.jdbc.ConnectionWork;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.h2.engine.Database;
import org.h2.message.DbException;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;

/**
 * Takes a running H2's file from one {@link Checkpoint} to the next. Only those states are ever opened again.
 *
 * <p>H2 captures its tables one after another when it writes a chunk, so a chunk written beside a running statement
 * can hold half a commit. Three rules make a checkpoint whole and keep it so:
 *
 * <ol>
 *   <li>Its chunk is written while no statement changes anything. Any number of them run together at other times.
 *   <li>It is recorded only after the file has been synced, and never once a write or a sync has failed.
 *   <li>It is pinned until the next has been recorded, so that H2 overwrites none of the chunks that it needs.
 * </ol>
 */
final class Checkpointer {
    /** Chunks that are mostly dead are copied, a little at a time, while less than this share of all is alive. */
    private static final int LEAST_LIVE_PERCENT = 60;

    private static final int MOST_COPIED_BYTES = 4 << 20;

    /** A chunk dies in one round and is dropped in the next, and only then can the file's end be cut off. */
    private static final int ROUNDS_TO_SHRINK = 4;

    private static final Duration MOST_TO_SHRINK = Duration.ofMillis(200);

    private final Database engine;
    private final MVStore store;
    private final FreezingFile file;
    private final CheckpointFile checkpoints;
    private final BulkWrites bulk;
    private final ReadWriteLock changes = new ReentrantReadWriteLock();
    private final AtomicLong wanted = new AtomicLong();
    private long served;

    /** Made beforehand, since it is needed when memory has run out. */
    private final IOException halfCommitted =
            new IOException("a transaction could neither be committed nor rolled back");

    /** Null until the first write. */
    private volatile MVStore.@Nullable TxCounter pin;

    Checkpointer(Database engine, FreezingFile file, CheckpointFile checkpoints) {
        this.engine = engine;
        this.file = file;
        this.checkpoints = checkpoints;
        store = engine.getStore().getMvStore();
        bulk = new BulkWrites(store, file);
        store.setAutoCommitDelay(-1); // no chunk for each commit, and no thread that writes them
        store.setOldestVersionTracker(null); // nor one that frees BLOBs
        store.setRetentionTime(-1); // the pin decides when space is used again, not the clock
    }

    /** Lets writes reach the disk, which the first checkpoint does. */
    void beginWriting() throws SQLException {
        if (pin == null) {
            checkpoint();
        }
    }

    /** Runs statements that change something. They must not ask for a checkpoint, nor end with a row locked. */
    <T> T change(Connection connection, ConnectionWork<T> work) throws SQLException {
        changes.readLock().lock();
        try {
            return work.run(connection);
        } finally {
            changes.readLock().unlock();
        }
    }

    /** Runs some work and commits it or rolls it back. If neither succeeds, as when memory runs out, no checkpoint follows. */
    <T> T commit(Connection connection, ConnectionWork<T> work) throws SQLException {
        return change(connection, sql -> {
            boolean ended = false;
            try {
                T result;
                try {
                    result = work.run(sql);
                } catch (SQLException | RuntimeException failure) {
                    if (!store.isClosed()) {
                        sql.rollback();
                        ended = true;
                    }
                    throw failure;
                }
                sql.commit();
                ended = true;
                return result;
            } finally {
                if (!ended) {
                    file.fail(halfCommitted);
                }
            }
        });
    }

    /** Runs queries. H2 lets go of their version before their rows are read, and would then reuse its space. */
    <T> T read(Connection connection, ConnectionWork<T> work) throws SQLException {
        MVStore.TxCounter version = store.registerVersionUsage();
        try {
            return work.run(connection);
        } finally {
            store.deregisterVersionUsage(version);
        }
    }

    /** Waits for a checkpoint under way, and allows no other. */
    synchronized void stop() {
        file.fail(new IOException("it has been closed"));
    }

    boolean hasMuchToSpill() {
        return store.getUnsavedMemory() > BulkWrites.MOST_UNSTORED_BYTES;
    }

    /** Frees the memory of tiles that have been inserted. That does not make them durable. */
    void spill() throws SQLException {
        inH2(bulk::store);
    }

    /** Makes durable all that has been committed. One checkpoint serves all who asked before it began. */
    void checkpoint() throws SQLException {
        long mine = wanted.incrementAndGet();
        synchronized (this) {
            if (served < mine) {
                long all = wanted.get();
                take(() -> {});
                served = all;
            }
        }
    }

    /** A checkpoint that also makes the space of deleted rows fit to be used again. */
    synchronized void reclaim() throws SQLException {
        take(() -> {
            store.executeFilestoreOperation(store.getFileStore()::dropUnusedChunks);
            store.compact(LEAST_LIVE_PERCENT, MOST_COPIED_BYTES);
        });
    }

    /** Before closing, gives the free space at the end of the file back, if this process has written. */
    synchronized void finish() throws SQLException {
        long deadline = System.nanoTime() + MOST_TO_SHRINK.toNanos();
        for (int round = 0; pin != null && round < ROUNDS_TO_SHRINK && System.nanoTime() - deadline < 0; round++) {
            FileStore<?> chunks = store.getFileStore();
            long liveBytes = chunks.size() / 100 * chunks.getFillRate() / 100 * chunks.getChunksFillRate();
            if (chunks.size() - liveBytes > Math.max(BulkWrites.MOST_UNSTORED_BYTES, liveBytes / 10)) {
                reclaim();
            }
        }
        checkpoints
                .last()
                .ifPresent(last -> file.write(FileHeader.naming(last, true).bytes(), 0));
    }

    private void take(Runnable tidying) throws SQLException {
        if (pin == null) {
            thaw();
        }
        MVStore.TxCounter nextPin;
        Optional<Checkpoint> next;
        changes.writeLock().lock();
        try {
            inH2(() -> {
                H2Internals.freeDeletedBlobs(engine);
                tidying.run();
                store.commit();
            });
            nextPin = store.registerVersionUsage();
            next = H2Internals.lastStored(store);
        } finally {
            changes.writeLock().unlock();
        }
        if (store.isClosed()) {
            file.fail(new IOException("H2 has closed itself")); // and then commits nothing, without a word
        }
        if (pin == null || !next.equals(checkpoints.last())) {
            file.force(true);
            next.filter(whole -> file.failure().isEmpty()).ifPresent(this::record);
        }
        if (file.failure().isPresent()) {
            throw H2File.failed(file.failure().get());
        }
        store.deregisterVersionUsage(pin);
        pin = nextPin;
        store.setReuseSpace(true); // H2 only appends until there is a pin, since none can be set while it starts
    }

    private void thaw() {
        checkpoints.last().ifPresent(start -> {
            record(start); // whoever did so before may have failed to sync it
            file.write(FileHeader.naming(start, false).bytes(), 0); // no longer closed
        });
        file.thaw();
    }

    private void record(Checkpoint checkpoint) {
        try {
            checkpoints.record(checkpoint);
        } catch (IOException refusal) {
            file.fail(refusal);
        }
    }

    private static void inH2(Runnable step) throws SQLException {
        try {
            step.run();
        } catch (MVStoreException | DbException failure) {
            throw DbException.toSQLException(failure);
        }
    }
}

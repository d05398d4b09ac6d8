package io.tilefuse.storage;

import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.RasqlException;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.index.PageStore;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.tiles.TileStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;

/** An open database. Thread-safe. */
public final class Store implements AutoCloseable {
    private static final long LEAST_PAGE_CACHE_BYTES = 4 << 20;

    private static final int MOST_CONFLICTS = 3;

    private final Repository repository;
    private final Versions versions;
    private final GarbageCollector collector;
    private final WriteQueues queues = new WriteQueues();

    private Store(BaseDatabase database, long cacheBytes) {
        TileStore tiles = new TileStore(database, cacheBytes);
        PageStore pages = new PageStore(database, Math.max(LEAST_PAGE_CACHE_BYTES, cacheBytes / 8));
        repository = new Repository(database, tiles, pages);
        versions = new Versions(database);
        collector = new GarbageCollector(repository, versions);
    }

    /**
     * Opens the database in a folder, creating both on first use.
     *
     * @param cacheBytes the most memory for decoded tiles; index pages may take an eighth as much again
     * @param lockWait how long to wait for another user of the folder to let go of it
     */
    public static Store open(Path folder, long cacheBytes, Duration lockWait) {
        BaseDatabase database = BaseDatabase.inFolder(folder, lockWait);
        try {
            Store store = new Store(database, cacheBytes);
            store.collector.resume();
            return store;
        } catch (RuntimeException failure) {
            database.close();
            throw failure;
        }
    }

    /** The latest version. Taking one runs no SQL and never waits for a writer. */
    public Snapshot snapshot() {
        return lease();
    }

    /** Texts by name that belong to no array, such as a server's users. Reading them runs no SQL. */
    public SortedMap<String, String> registry() {
        return Collections.unmodifiableSortedMap(versions.latest().registry());
    }

    /** Begins a transaction on the latest version. Any number may be open at once. */
    public Transaction begin() {
        return new Transaction(repository, versions, collector, lease());
    }

    /** Begins a change that is a transaction of its own, whose commit may therefore meet a conflict. */
    public Change change() {
        return begin().soleChange();
    }

    /**
     * Commits some work as a transaction of its own, and runs it again after a conflict. Work that keeps losing runs
     * a last time while all other commits wait.
     *
     * @param collection the one whose arrays or definition the work replaces, if it does more than add. Those who name the same one take turns
     * @param checkpoint is run now and then while the work waits for its turn, and may throw
     */
    public <T> T write(Optional<String> collection, Runnable checkpoint, Function<Change, T> work) {
        return collection.isEmpty()
                ? untilCommitted(work)
                : queues.inTurn(collection.get(), checkpoint, () -> untilCommitted(work));
    }

    private <T> T untilCommitted(Function<Change, T> work) {
        for (int conflicts = 0; conflicts < MOST_CONFLICTS; conflicts++) {
            try {
                return commit(work);
            } catch (RasqlException failure) {
                if (failure.number() != ErrorCode.CONFLICT.number()) {
                    throw failure;
                }
            }
        }
        return versions.exclusively(() -> commit(work));
    }

    private <T> T commit(Function<Change, T> work) {
        try (Change change = change()) {
            T outcome = work.apply(change);
            change.commit();
            return outcome;
        }
    }

    private LeasedSnapshot lease() {
        Catalog catalog = versions.lease();
        return new LeasedSnapshot(repository, Draft.of(catalog), () -> {
            if (versions.release(catalog)) {
                collector.schedule();
            }
        });
    }

    /** Deletes now all that the background would delete soon. */
    void collectGarbage() {
        collector.collectWhile(() -> true);
    }

    @Override
    public void close() {
        try {
            collector.close();
        } finally {
            repository.database().close();
        }
    }
}

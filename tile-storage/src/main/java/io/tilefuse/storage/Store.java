package io.tilefuse.storage;

import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.index.PageStore;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.tiles.TileStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** An open database. Thread-safe. */
public final class Store implements AutoCloseable {
    private static final long LEAST_PAGE_CACHE_BYTES = 4 << 20;

    private final Repository repository;
    private final Versions versions;
    private final GarbageCollector collector;
    private final Semaphore writer = new Semaphore(1, true);

    private Store(BaseDatabase database, long cacheBytes) {
        TileStore tiles = new TileStore(database, cacheBytes);
        PageStore pages = new PageStore(database, Math.max(LEAST_PAGE_CACHE_BYTES, cacheBytes / 8));
        repository = new Repository(database, tiles, pages);
        versions = new Versions(database.readCatalog());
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

    /** Begins a change to the latest version, after waiting for the change before it to be closed. */
    public Change change() {
        writer.acquireUninterruptibly();
        try {
            Staging staging = repository.database().stage();
            return new PendingChange(repository, lease(), staging, versions, () -> {
                writer.release();
                collector.afterChange();
            });
        } catch (RuntimeException failure) {
            writer.release();
            throw failure;
        }
    }

    private LeasedSnapshot lease() {
        Catalog catalog = versions.lease();
        return new LeasedSnapshot(repository, catalog, () -> {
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

package io.tilefuse.storage;

import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.RasqlException;
import io.tilefuse.storage.backup.BackupReader;
import io.tilefuse.storage.backup.BackupWriter;
import io.tilefuse.storage.backup.Contents;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.FolderRewrite;
import io.tilefuse.storage.jdbc.Inventory;
import io.tilefuse.storage.jdbc.Staging;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** An open database. Thread-safe. */
public final class Store implements AutoCloseable {

    private static final int MOST_CONFLICTS = 3;

    private final Repository repository;
    private final Versions versions;
    private final GarbageCollector collector;
    private final WriteQueues queues = new WriteQueues();

    private Store(BaseDatabase database, long cacheBytes) {
        repository = Repository.over(database, cacheBytes);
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
        return lease(repository);
    }

    /** Texts by name that belong to no array, such as a server's users. Reading them runs no SQL. */
    public SortedMap<String, String> registry() {
        return Collections.unmodifiableSortedMap(versions.latest().registry());
    }

    /** Begins a transaction on the latest version. Any number may be open at once. */
    public Transaction begin() {
        return new Transaction(repository, versions, collector, lease(repository));
    }

    /** Begins a change that is a transaction of its own, whose commit may therefore meet a conflict. */
    public Change change() {
        return begin().soleChange();
    }

    /**
     * Commits some work as a transaction of its own, and runs it again after a conflict. Work that keeps losing runs
     * a last time while all other commits wait.
     *
     * @param claim those who claim one collection take turns, but a claim on some arrays only once they have met
     * @param checkpoint is run now and then while the work waits for its turn, and may throw
     */
    public <T> T write(Claim claim, Runnable checkpoint, Function<Change, T> work) {
        Supplier<T> alone = () -> versions.exclusively(() -> commit(work));
        if (claim.collection().isEmpty()) {
            return commitOrElse(MOST_CONFLICTS, work, alone);
        }
        String collection = claim.collection().get();
        int triesOutOfTurn = claim.whole() || queues.hasQueue(collection) ? 0 : 1;
        return commitOrElse(
                triesOutOfTurn,
                work,
                () -> queues.inTurn(collection, checkpoint, () -> commitOrElse(MOST_CONFLICTS, work, alone)));
    }

    private <T> T commitOrElse(int tries, Function<Change, T> work, Supplier<T> afterConflicts) {
        for (int conflicts = 0; conflicts < tries; conflicts++) {
            try {
                return commit(work);
            } catch (RasqlException failure) {
                if (failure.number() != ErrorCode.CONFLICT.number()) {
                    throw failure;
                }
            }
        }
        return afterConflicts.get();
    }

    private <T> T commit(Function<Change, T> work) {
        try (Change change = change()) {
            T outcome = work.apply(change);
            change.commit();
            return outcome;
        }
    }

    private LeasedSnapshot lease(Repository through) {
        Catalog catalog = versions.lease();
        return new LeasedSnapshot(through, Draft.of(catalog), () -> {
            if (versions.release(catalog)) {
                collector.schedule();
            }
        });
    }

    /** Writes the latest version as a backup, while others go on. The checkpoint runs at each tile, and may throw. */
    public void backup(OutputStream out, Runnable checkpoint) throws IOException {
        dump(new BackupWriter(out), checkpoint);
    }

    private void dump(Contents target, Runnable checkpoint) throws IOException {
        try (LeasedSnapshot snapshot = lease(uncached())) {
            Dump.of(snapshot, target, checkpoint);
        }
    }

    /** Fills an empty database from a backup, or else leaves it empty. */
    public void restore(InputStream backup) {
        restore(new BackupReader(backup)::readInto);
    }

    private void restore(Consumer<Contents> source) {
        versions.exclusively(() -> {
            try (Staging staging = repository.database().stage()) {
                source.accept(new Restoration(repository, versions, staging));
                return versions.latest();
            } finally {
                collector.afterChange();
            }
        });
    }

    /** Reads all of the latest version from the base DBMS. The checkpoint runs at each tile, and may throw. */
    public CheckReport check(Runnable checkpoint) {
        Repository uncached = uncached();
        Supplier<CheckReport> check = versions.exclusively(() -> {
            versions.refresh();
            Inventory inventory = uncached.database().inventory();
            LeasedSnapshot snapshot = lease(uncached);
            return () -> {
                try (snapshot) {
                    return new Check(uncached, checkpoint).run(snapshot, inventory);
                }
            };
        });
        return check.get();
    }

    /** The caches would hide damage, and a pass over everything would push out what queries need. */
    private Repository uncached() {
        return Repository.over(repository.database(), 0);
    }

    /** Copies the database in a folder into a new file, which has no free space, and puts that in its place. */
    public static void compact(Path folder, Duration lockWait) {
        FolderRewrite.run(folder, lockWait, (from, to) -> {
            Store source = new Store(from, 0);
            Store target = new Store(to, 0);
            try (source.collector;
                    target.collector) {
                target.restore(contents -> {
                    try {
                        source.dump(contents, () -> {});
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                });
            }
        });
    }

    /** Whether a folder holds a database, so that opening it would not create one. */
    public static boolean exists(Path folder) {
        return BaseDatabase.isIn(folder);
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

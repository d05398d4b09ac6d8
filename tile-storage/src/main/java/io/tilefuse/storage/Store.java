package io.tilefuse.storage;

import io.tilefuse.api.CheckReport;
import io.tilefuse.api.StorageException;
import io.tilefuse.storage.backup.BackupReader;
import io.tilefuse.storage.backup.BackupWriter;
import io.tilefuse.storage.backup.DatabaseSink;
import io.tilefuse.storage.backup.Dump;
import io.tilefuse.storage.backup.Restoration;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.commit.GarbageCollector;
import io.tilefuse.storage.commit.Heartbeat;
import io.tilefuse.storage.commit.Versions;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.h2.Disk;
import io.tilefuse.storage.h2.H2Folder;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.IdInventory;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.location.Location;
import io.tilefuse.storage.location.StoreAddress;
import io.tilefuse.storage.location.StoreSize;
import io.tilefuse.storage.maintenance.IntegrityCheck;
import io.tilefuse.storage.maintenance.Repair;
import io.tilefuse.storage.postgres.PostgresStores;
import io.tilefuse.storage.snapshot.DraftVersion;
import io.tilefuse.storage.snapshot.LeasedSnapshot;
import io.tilefuse.storage.snapshot.Repository;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** An open database. Thread-safe. */
public final class Store implements AutoCloseable {

    private final Repository repository;
    private final Versions versions;
    private final GarbageCollector collector;
    private final Heartbeat heartbeat;
    private final CommitRetries autocommit;

    public Store(BaseDatabase database, long cacheBytes) {
        repository = Repository.over(database, cacheBytes);
        versions = new Versions(database);
        collector = new GarbageCollector(repository, versions);
        heartbeat = new Heartbeat(versions, collector);
        autocommit = new CommitRetries(versions, this::change);
    }

    /**
     * Opens a database, creating it on first use.
     *
     * @param cacheBytes the most memory for decoded tiles; index pages may take an eighth as much again
     * @param lockWait how long to wait for another user of a folder to let go of it
     */
    public static Store open(Location location, long cacheBytes, Duration lockWait) {
        return location.folder()
                .map(folder -> open(H2Folder.open(folder, lockWait, Disk.SYSTEM), cacheBytes))
                .orElseGet(() -> open(PostgresStores.open(location), () -> {}, cacheBytes));
    }

    public static Store open(H2Folder folder, long cacheBytes) {
        return open(folder.database(), () -> folder.repairIfAdopted(() -> Repair.run(folder.database())), cacheBytes);
    }

    private static Store open(BaseDatabase database, Runnable repair, long cacheBytes) {
        try {
            repair.run();
            Store store = new Store(database, cacheBytes);
            store.collector.resume();
            if (database.peers().isShared()) {
                store.heartbeat.start();
            }
            return store;
        } catch (RuntimeException failure) {
            database.close();
            throw failure;
        }
    }

    /** Makes a folder that has lost its latest writes fit to be opened, with what is left. Any other stays as it is. */
    public static void salvage(Path folder, Duration lockWait) {
        open(H2Folder.salvage(folder, lockWait, Disk.SYSTEM), 0).close();
    }

    BaseDatabase database() {
        return repository.database();
    }

    /** The latest version. Taking one never waits for a writer. It costs one query in a shared database, and else none. */
    public Snapshot snapshot() {
        return lease(repository);
    }

    /** Texts by name that belong to no array, such as a server's users. They cost what a snapshot does. */
    public SortedMap<String, String> registry() {
        return Collections.unmodifiableSortedMap(versions.current().registry());
    }

    /** A number that grows with each commit. */
    public long revision() {
        return versions.current().version();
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
     * Commits some work as a transaction of its own, and runs it again after a conflict.
     *
     * @param claim those who claim one collection take turns, but a claim on some arrays only once they have met
     * @param checkpoint is run now and then while the work waits for its turn, and may throw
     */
    public <T> T write(Claim claim, Runnable checkpoint, Function<Change, T> work) {
        return autocommit.run(claim, checkpoint, work);
    }

    private LeasedSnapshot lease(Repository through) {
        Catalog catalog = versions.lease();
        return new LeasedSnapshot(through, DraftVersion.of(catalog), () -> {
            if (versions.release(catalog)) {
                collector.schedule();
            }
        });
    }

    /** Writes the latest version as a backup, while others go on. The checkpoint runs at each tile, and may throw. */
    public void backup(OutputStream out, Runnable checkpoint) throws IOException {
        dump(new BackupWriter(out), checkpoint);
    }

    public void dump(DatabaseSink target, Runnable checkpoint) throws IOException {
        try (LeasedSnapshot snapshot = lease(uncached())) {
            Dump.of(snapshot, target, checkpoint);
        }
    }

    /** Fills an empty database from a backup, or else leaves it empty. */
    public void restore(InputStream backup) {
        restore(new BackupReader(backup)::readInto);
    }

    public void restore(Consumer<DatabaseSink> source) {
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
        return check(checkpoint, false);
    }

    public CheckReport check(Runnable checkpoint, boolean deleteLost) {
        Repository uncached = uncached();
        Supplier<CheckReport> check = versions.exclusively(() -> {
            versions.refresh();
            IdInventory inventory = uncached.database().inventory();
            LeasedSnapshot snapshot = lease(uncached);
            return () -> {
                try (snapshot) {
                    return new IntegrityCheck(uncached, checkpoint, deleteLost).run(snapshot, inventory);
                }
            };
        });
        return check.get();
    }

    /** The caches would hide damage, and a pass over everything would push out what queries need. */
    private Repository uncached() {
        return Repository.over(repository.database(), 0);
    }

    /** Copies a database that nobody has open into new files, which have no free space, and puts those in its place. */
    public static void compact(Location location, Duration lockWait) {
        location.folder()
                .ifPresentOrElse(folder -> Compaction.ofFolder(folder, lockWait), () -> Compaction.ofTables(location));
    }

    /** Whether there is a database, so that opening it would not create one. */
    public static boolean exists(Location location) {
        return location.folder().map(H2Folder::hasDatabase).orElseGet(() -> PostgresStores.exists(location));
    }

    /** The stores in PostgreSQL over which tiles are dealt, by number. A folder has none. */
    public List<StoreAddress> stores() {
        versions.current();
        return repository.database().stores() instanceof PostgresStores stores ? stores.addresses() : List.of();
    }

    /** Deals new tiles over one more store. If it is a store of this database already, this notes its new URL. */
    public StoreAddress addStore(Location location) {
        return announce(() -> postgres().add(location));
    }

    /** Takes a store over from the catalog of which this one is a restored copy, and notes its URL. */
    public StoreAddress attachStore(Location location) {
        return announce(() -> postgres().attach(location));
    }

    private StoreAddress announce(Supplier<StoreAddress> listing) {
        return versions.exclusively(() -> {
            StoreAddress added = listing.get();
            try (Staging staging = repository.database().stage()) {
                versions.commit(staging, same -> same); // a new version makes every process look for new stores
            }
            return added;
        });
    }

    public StoreSize sizeOf(StoreAddress store) {
        return postgres().sizeOf(store.number());
    }

    /** How many tiles statements have wanted that were not in the cache. */
    public long tilesRead() {
        return repository.tiles().tilesRead();
    }

    /** Whether any other process has the database open. */
    public boolean hasPeers() {
        return repository.database().peers().alive().size() > 1;
    }

    public PostgresStores postgres() {
        if (repository.database().stores() instanceof PostgresStores stores) {
            return stores;
        }
        throw new StorageException(
                "a database in a folder has no stores. Move it to PostgreSQL with backup and restore.");
    }

    /** Deletes now all that the background would delete soon. */
    public void collectGarbage() {
        if (repository.database().peers().isShared()) {
            heartbeat.beat();
        }
        collector.collectWhile(() -> true);
    }

    /** Ends the work in the background, and leaves the base DBMS open. */
    public void stop() {
        heartbeat.close();
        collector.close();
    }

    @Override
    public void close() {
        try {
            stop();
        } finally {
            repository.database().close();
        }
    }
}

package io.tilefuse.storage.commit;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.Peers;
import io.tilefuse.storage.jdbc.Staging;
import java.util.ArrayDeque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * All that the users of one database must agree on: the latest catalog, the leases that keep older versions readable,
 * the next OID, and whose turn it is to commit.
 *
 * <p>Other processes see only what this one last reported as its {@link #oldestReadable} version. That number never
 * falls, and a lease is always on the latest version known here, so a lease is covered before it is taken and needs no
 * write. A newcomer reports version 0 before it first reads the catalog.
 */
public final class Versions {
    private final BaseDatabase database;
    private final Peers peers;
    private final Oids oids;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final CommitQueue queue = new CommitQueue(this);
    private final NavigableMap<Long, Integer> leases = new TreeMap<>();

    /** Held to read the catalog, so that a crowd that finds it changed reads it once. */
    private final Object reading = new Object();

    private Catalog latest;

    /** Once the catalog has gone back, its later versions are not those that this process knows by the same numbers. */
    private volatile boolean wentBack;

    public Versions(BaseDatabase database) {
        this.database = database;
        peers = database.peers();
        oids = new Oids(peers);
        peers.report(0);
        latest = database.readCatalog();
    }

    /** The latest catalog that this process knows of. */
    public synchronized Catalog latest() {
        return latest;
    }

    /** A catalog with every commit that any process has acknowledged. */
    public Catalog current() {
        return peers.isShared() ? refresh() : latest();
    }

    public Catalog lease() {
        if (peers.isReportOverdue()) {
            report();
        }
        current();
        synchronized (this) {
            leases.merge(latest.version(), 1, Integer::sum);
            return latest;
        }
    }

    /** Ends a lease, and tells whether that moved the {@link #oldestReadable} version. */
    public synchronized boolean release(Catalog catalog) {
        long oldest = oldestReadable();
        leases.computeIfPresent(catalog.version(), (version, count) -> count == 1 ? null : count - 1);
        return oldestReadable() > oldest;
    }

    private synchronized long oldestReadable() {
        return leases.isEmpty() ? latest.version() : leases.firstKey();
    }

    /** Tells the other processes that this one is alive, and which versions it needs. */
    void report() {
        peers.report(oldestReadable());
    }

    /** The oldest version that any process may read. Ours is asked for first, since a newcomer starts from no older one. */
    long horizon() {
        return Math.min(oldestReadable(), peers.oldestReadable());
    }

    /** Does work during which no other thread or process commits. Readers do not wait for it. */
    public <T> T exclusively(Supplier<T> work) {
        if (turn.isHeldByCurrentThread()) {
            return work.get();
        }
        turn.lock();
        try {
            peers.takeTurn();
            return work.get();
        } finally {
            peers.endTurn();
            turn.unlock();
        }
    }

    /** The latest catalog as stored. Another process may have moved it on, or a commit that failed in its last step. */
    public Catalog refresh() {
        long known = latest().version();
        long stored = database.readVersion();
        if (stored < known || wentBack) {
            wentBack = true;
            throw new StorageException("the database has gone back from version " + known
                    + " while this process had it open. Start the process again.");
        }
        synchronized (reading) {
            if (stored > latest().version()) {
                if (!peers.isShared()) {
                    database.sync();
                }
                advance(database.readCatalog());
            }
        }
        return latest();
    }

    /** After a failure in a commit: the version up to which this process's attempts have been stored. */
    long lastPublished() {
        long stored = Math.min(peers.lastPublished(), refresh().version());
        database.stores().catalog().confirmFailures();
        return stored;
    }

    /** Makes durable, and then the latest, the catalog that a function makes of the one before. */
    public void commit(Staging staging, UnaryOperator<Catalog> rebase) {
        Commit commit = new Commit(staging, rebase);
        if (turn.isHeldByCurrentThread()) {
            CommitGroup.store(new ArrayDeque<>(List.of(commit)), this);
        } else {
            queue.pass(commit);
        }
        commit.throwIfFailed();
    }

    /** Hands a catalog to later leases. It must be durable already, since what it replaced may now be deleted. */
    synchronized void advance(Catalog catalog) {
        if (catalog.version() > latest.version()) {
            latest = catalog;
        }
    }

    public long takeOid() {
        return oids.take(latest());
    }

    public void giveBack(long oid) {
        oids.giveBack(oid);
    }
}

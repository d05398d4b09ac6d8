package io.tilefuse.storage;

import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.jdbc.BaseDatabase;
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
 */
final class Versions {
    private final BaseDatabase database;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final CommitQueue queue = new CommitQueue(this);
    private final NavigableMap<Long, Integer> leases = new TreeMap<>();
    private Catalog latest;
    private long nextOid;

    Versions(BaseDatabase database) {
        this.database = database;
        latest = database.readCatalog();
        nextOid = latest.nextOid();
    }

    synchronized Catalog latest() {
        return latest;
    }

    synchronized Catalog lease() {
        leases.merge(latest.version(), 1, Integer::sum);
        return latest;
    }

    /** Ends a lease, and tells whether that moved the {@link #oldestReadable} version. */
    synchronized boolean release(Catalog catalog) {
        long oldest = oldestReadable();
        leases.computeIfPresent(catalog.version(), (version, count) -> count == 1 ? null : count - 1);
        return oldestReadable() > oldest;
    }

    synchronized long oldestReadable() {
        return leases.isEmpty() ? latest.version() : leases.firstKey();
    }

    /** Does work during which no other thread commits. Readers do not wait for it. */
    <T> T exclusively(Supplier<T> work) {
        turn.lock();
        try {
            return work.get();
        } finally {
            turn.unlock();
        }
    }

    /** The latest catalog as stored. A commit that failed in its last step may have got there unbeknown to us. */
    Catalog refresh() {
        if (database.readVersion() != latest().version()) {
            database.sync();
            advance(database.readCatalog());
        }
        return latest();
    }

    /** Makes durable, and then the latest, the catalog that a function makes of the one before. */
    void commit(Staging staging, UnaryOperator<Catalog> rebase) {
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
        latest = catalog;
        nextOid = Math.max(nextOid, catalog.nextOid());
    }

    synchronized long takeOid() {
        nextOid += Catalog.OID_STEP;
        return nextOid - Catalog.OID_STEP;
    }

    /** Spares the sequence a gap where a statement failed, unless a later OID has been taken. */
    synchronized void giveBack(long oid) {
        if (nextOid == oid + Catalog.OID_STEP) {
            nextOid = oid;
        }
    }
}

package io.tilefuse.storage;

import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.Staging;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * All that the users of one database must agree on: the latest catalog, the leases that keep older versions readable,
 * the next OID, and whose turn it is to commit.
 */
final class Versions {
    private final BaseDatabase database;
    private final Lock turn = new ReentrantLock(true);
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

    /** Stores the version that follows the latest. Nobody else may commit meanwhile. */
    Catalog publish(Staging staging, Catalog next) {
        try {
            staging.publish(latest(), next);
            advance(next);
        } catch (StorageException failure) {
            if (!hasArrived(next, failure)) {
                throw failure;
            }
        }
        return next;
    }

    /** A failure may strike just after the commit. The client must not be told then that nothing has changed. */
    private boolean hasArrived(Catalog next, StorageException failure) {
        try {
            return refresh().version() == next.version();
        } catch (StorageException unsure) {
            unsure.addSuppressed(failure);
            throw new StorageException(
                    failure.getMessage()
                            + ". The write may have been stored all the same, as a whole: look after the next one succeeds.",
                    unsure);
        }
    }

    /** Hands a catalog to later leases. It must be durable already, since what it replaced may now be deleted. */
    private synchronized void advance(Catalog catalog) {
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

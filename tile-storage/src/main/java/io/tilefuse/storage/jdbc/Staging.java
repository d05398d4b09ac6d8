package io.tilefuse.storage.jdbc;

import io.tilefuse.storage.catalog.Catalog;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * The writes of one transaction, from its first tile to its publication. Thread-safe.
 *
 * <pre>
 *   lease ids        listed as garbage that is not yet due, before any of them is used
 *   write            tiles and pages, committed a few megabytes at a time; nothing points to them
 *   publish          one transaction: move the catalog on, end the leases, list what was replaced as garbage
 *   sync             only now is the change acknowledged
 * </pre>
 *
 * A crash leaves each store with its transactions up to some moment, and a store other than the catalog's makes each
 * durable as it commits. So wherever a crash falls, each row is either reachable from the catalog or listed as garbage,
 * and no commit need span the stores. Publishing fails if a store may have lost a row, or if a lease has become due.
 */
public final class Staging implements AutoCloseable {
    private static final long IDS_PER_LEASE = 1 << 16;

    /** Ids also keep ahead of the clock, so that a database put back to an earlier state repeats none. */
    private static final int ID_BITS_PER_MILLISECOND = 20;

    /** A batch. It is held in memory three times over while the one before is spilled, and each wastes some of H2's file. */
    private static final long MOST_UNCOMMITTED_BYTES =
            Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 64);

    /** H2 remembers a little of each row and chunk until the next sync. */
    private static final long MOST_UNSYNCED_BYTES = 1 << 30;

    private static final long MOST_BYTES_SYNCED_IN_TURN = 4 << 20;
    private static final long BYTES_PER_ROW = 1 << 10;

    private final Stores stores;
    private final Peers peers;
    private final GarbageTable garbage;
    private final Set<Staging> writers;
    private final Outboxes outboxes;
    private final List<IdRange> leases = new CopyOnWriteArrayList<>();
    private final GarbageLedger ledger = new GarbageLedger();
    private final AtomicLong cellBytes = new AtomicLong();
    private final Lock spilling = new ReentrantLock();
    private long nextId;
    private long idsLeft;
    private long uncommittedBytes;
    private long unsyncedBytes;
    private boolean mayBePublished;
    private boolean closed;

    /** @param writers has this staging while it has leases */
    Staging(Stores stores, Peers peers, GarbageTable garbage, Set<Staging> writers) {
        this.stores = stores;
        this.peers = peers;
        this.garbage = garbage;
        this.writers = writers;
        outboxes = new Outboxes(stores);
    }

    /** An id that nothing has ever had. */
    public synchronized long newId() {
        if (idsLeft == 0) {
            IdRange lease = open().catalog().commit("begin to write", this::lease);
            leases.add(lease);
            writers.add(this);
            nextId = lease.first();
            idsLeft = IDS_PER_LEASE;
        }
        ledger.take(nextId);
        idsLeft--;
        return nextId++;
    }

    private IdRange lease(Connection sql) throws SQLException {
        long now = System.currentTimeMillis() << ID_BITS_PER_MILLISECOND;
        Sql.update(sql, "UPDATE ids SET next_id = GREATEST(next_id, ?) + ?", now, IDS_PER_LEASE);
        long end = Sql.numbers(sql, "SELECT next_id FROM ids").get(0);
        IdRange lease = new IdRange(end - IDS_PER_LEASE, end - 1);
        garbage.add(sql, lease, GarbageTable.LEASED);
        return lease;
    }

    /** How many stores tiles can go to. */
    public int stores() {
        return stores.all().size();
    }

    public void writeTile(int store, long id, InputStream content, long length) {
        write(length, rows -> rows.addTile(store, id, content, length));
    }

    public void writePage(long id, byte[] content) {
        write(content.length, rows -> rows.addPage(id, content));
    }

    /** Adds to the size of the cells that this transaction has written, and gives that. */
    public long countCells(long bytes) {
        return cellBytes.addAndGet(bytes);
    }

    /** The thread that fills a batch takes it to the disk, while the others fill the next. There is never a third. */
    private void write(long bytes, Consumer<Outboxes> row) {
        Runnable spill;
        synchronized (this) {
            row.accept(open());
            unsyncedBytes += BYTES_PER_ROW + bytes;
            uncommittedBytes += BYTES_PER_ROW + bytes;
            if (uncommittedBytes < MOST_UNCOMMITTED_BYTES) {
                return;
            }
            if (unsyncedBytes >= MOST_UNSYNCED_BYTES) {
                flush();
                sync();
                return;
            }
            awaitSpill();
            spill = outboxes.commit();
            uncommittedBytes = 0;
            spilling.lock();
        }
        try {
            spill.run();
        } finally {
            spilling.unlock();
        }
    }

    @SuppressWarnings("LockNotBeforeTry") // Nothing is done while the lock is held.
    private void awaitSpill() {
        spilling.lock();
        spilling.unlock();
    }

    /** Notes a tile or page that the new version does not have. */
    public synchronized void retire(long id) {
        ledger.retire(id);
    }

    boolean owns(long id) {
        return leases.stream().anyMatch(lease -> lease.contains(id));
    }

    /** Lets other connections read what has been written. If a failure has taken that away, this gives the reason. */
    synchronized void expose() {
        flush();
        if (!closed) {
            outboxes.catalog().commit("read what this transaction has written", sql -> true);
        }
    }

    private void flush() {
        if (!closed) {
            outboxes.commit().run();
            uncommittedBytes = 0;
        }
    }

    /** Ends a statement that succeeded. */
    public synchronized void keep() {
        flush();
        ledger.keep();
    }

    /** Ends a statement that failed: what it replaced stays, and what it wrote is garbage. */
    public synchronized void undo() {
        outboxes.forget();
        ledger.undo();
    }

    /** Commits the tiles. If they are many, it also syncs them, so that others do not wait for that in the turn to commit. */
    public synchronized void prepare() {
        open().commit().run();
        if (unsyncedBytes > MOST_BYTES_SYNCED_IN_TURN) {
            sync();
        }
    }

    /** Moves the catalog on, which is not durable before a {@link #sync}. */
    public synchronized void publish(Catalog old, Catalog next) {
        ledger.keep();
        open().catalog().commit("commit", sql -> {
            CatalogTables.replace(sql, old, next);
            for (IdRange lease : leases) {
                GarbageTable.endLease(sql, lease);
            }
            for (IdRange range : ledger.garbage()) {
                garbage.add(sql, range, next.version());
            }
            peers.notePublished(sql, next.version());
            mayBePublished = true;
            return next;
        });
        outboxes.forget();
    }

    /** Makes durable all that anybody has published. It fails if any of what this wrote may have been lost. */
    public synchronized void sync() {
        open().catalog().sync("commit");
        unsyncedBytes = 0;
    }

    /** Says that the publication is durable, and with it the end of the leases. */
    public synchronized void published() {
        leases.clear();
    }

    public synchronized boolean hasBegun() {
        return outboxes.hasBegun();
    }

    /** A transaction that only reads never gets here, and so needs no database that can be written. */
    private Outboxes open() {
        if (closed) {
            throw new IllegalStateException("the transaction has ended");
        }
        return outboxes;
    }

    /** Gives up whatever has not been published. This cannot fail. */
    @Override
    public synchronized void close() {
        if (!closed) {
            writers.remove(this);
            outboxes.close();
            garbage.abandon(leases, peers.isShared() && !mayBePublished);
        }
        closed = true;
    }
}

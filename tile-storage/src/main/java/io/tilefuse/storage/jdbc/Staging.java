package io.tilefuse.storage.jdbc;

import io.tilefuse.storage.catalog.Catalog;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The writes of one transaction, from its first tile to its publication. Thread-safe.
 *
 * <pre>
 *   lease ids        listed as garbage that is not yet due, before any of them is used
 *   write            tiles and pages, committed a few megabytes at a time; nothing points to them
 *   sync
 *   publish          one transaction: move the catalog on, end the leases, list what was replaced as garbage
 *   sync             only now is the change acknowledged
 * </pre>
 *
 * Wherever a crash falls, each row is either reachable from the catalog or listed as garbage. All of it goes through one
 * connection, so if the DBMS has been restarted meanwhile and may have lost some rows, publishing fails.
 */
public final class Staging implements AutoCloseable {
    private static final long IDS_PER_LEASE = 1 << 16;

    /** Ids also keep ahead of the clock, so that a database put back to an earlier state repeats none. */
    private static final int ID_BITS_PER_MILLISECOND = 20;

    /** The DBMS holds this much in memory, twice over at a commit. Each commit also wastes some of H2's file. */
    private static final long MOST_UNCOMMITTED_BYTES =
            Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 64);

    private static final long BYTES_PER_ROW = 1 << 10;

    private final Backend backend;
    private final Connections connections;
    private final GarbageTable garbage;
    private final Set<Staging> writers;
    private final List<IdRange> leases = new CopyOnWriteArrayList<>();
    private final Ledger ledger = new Ledger();
    private @Nullable Connection connection;
    private long nextId;
    private long idsLeft;
    private long uncommittedBytes;
    private boolean hasTiles;
    private boolean closed;

    /** @param writers has this staging while it has a connection */
    Staging(Backend backend, Connections connections, GarbageTable garbage, Set<Staging> writers) {
        this.backend = backend;
        this.connections = connections;
        this.garbage = garbage;
        this.writers = writers;
    }

    /** An id that nothing has ever had. */
    public synchronized long newId() {
        if (idsLeft == 0) {
            run("begin to write", this::lease);
        }
        ledger.take(nextId);
        idsLeft--;
        return nextId++;
    }

    private void lease(Connection sql) throws SQLException {
        long now = System.currentTimeMillis() << ID_BITS_PER_MILLISECOND;
        Sql.update(sql, "UPDATE ids SET next_id = GREATEST(next_id, ?) + ?", now, IDS_PER_LEASE);
        long end = Sql.numbers(sql, "SELECT next_id FROM ids").get(0);
        IdRange lease = new IdRange(end - IDS_PER_LEASE, end - 1);
        GarbageTable.add(sql, lease, GarbageTable.LEASED);
        commit(sql); // other writers need the counter's row
        leases.add(lease);
        nextId = lease.first();
        idsLeft = IDS_PER_LEASE;
    }

    public synchronized void writeTile(long id, InputStream content, long length) {
        hasTiles = true;
        run("store a tile", sql -> {
            try (PreparedStatement insert = sql.prepareStatement("INSERT INTO tiles VALUES (?, ?)")) {
                insert.setLong(1, id);
                insert.setBinaryStream(2, content, length);
                insert.executeUpdate();
            }
            wrote(sql, length);
        });
    }

    public synchronized void writePage(long id, byte[] content) {
        run("store an index page", sql -> {
            Sql.update(sql, "INSERT INTO pages VALUES (?, ?)", id, content);
            wrote(sql, content.length);
        });
    }

    private void wrote(Connection sql, long bytes) throws SQLException {
        uncommittedBytes += BYTES_PER_ROW + bytes;
        if (uncommittedBytes >= MOST_UNCOMMITTED_BYTES) {
            commit(sql);
        }
    }

    /** Notes a tile or page that the new version does not have. */
    public synchronized void retire(long id) {
        ledger.retire(id);
    }

    boolean owns(long id) {
        return leases.stream().anyMatch(lease -> lease.contains(id));
    }

    /** Lets other connections read what has been written. */
    synchronized void flush() {
        if (!closed && uncommittedBytes > 0) {
            run("store tiles", this::commit);
        }
    }

    /** Ends a statement that succeeded. */
    public synchronized void keep() {
        flush();
        ledger.keep();
    }

    /** Ends a statement that failed: what it replaced stays, and what it wrote is garbage. */
    public synchronized void undo() {
        ledger.undo();
    }

    /** Makes the tiles durable, as they must be before anything points to them. */
    public synchronized void syncTiles() {
        if (hasTiles) {
            run("store tiles", backend::sync);
        }
    }

    /** Moves the catalog on, which is not durable before a {@link #sync}. */
    public synchronized void publish(Catalog old, Catalog next) {
        ledger.keep();
        run("commit", sql -> {
            CatalogTables.replace(sql, old, next);
            for (IdRange lease : leases) {
                GarbageTable.remove(sql, lease);
            }
            for (IdRange range : ledger.garbage()) {
                GarbageTable.add(sql, range, next.version());
            }
            commit(sql);
        });
    }

    /** Makes durable all that anybody has published. It fails if the DBMS was restarted after this began to write. */
    public synchronized void sync() {
        run("commit", backend::sync);
    }

    /** Says that the publication is durable, and with it the end of the leases. */
    public synchronized void published() {
        leases.clear();
    }

    private void commit(Connection sql) throws SQLException {
        sql.commit();
        backend.requireAlive(sql);
        uncommittedBytes = 0;
    }

    public synchronized boolean hasBegun() {
        return connection != null;
    }

    private interface Statements {
        void run(Connection sql) throws SQLException;
    }

    /** A transaction that only reads never gets here, and so needs no database that can be written. */
    private void run(String action, Statements statements) {
        if (closed) {
            throw new IllegalStateException("the transaction has ended");
        }
        try {
            if (connection == null) {
                connection = connections.takeToWrite();
                writers.add(this);
            }
            connections.use(connection, sql -> {
                statements.run(sql);
                return true;
            });
        } catch (SQLException failure) {
            throw Sql.failure(action, failure);
        }
    }

    /** Gives up whatever has not been published. This cannot fail. */
    @Override
    public synchronized void close() {
        if (!closed && connection != null) {
            writers.remove(this);
            connections.giveBack(connection);
            garbage.abandon(leases);
        }
        closed = true;
    }
}

package io.tilefuse.storage.jdbc;

import io.tilefuse.storage.catalog.Catalog;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * The writes of one change, from its first tile to its publication. Thread-safe.
 *
 * <pre>
 *   lease ids        listed as garbage that is not yet due, before any of them is used
 *   write            tiles and pages, committed a few megabytes at a time; nothing points to them
 *   sync
 *   publish          one transaction: move the catalog on, end the leases, list what was replaced as garbage
 *   sync             only now is the change acknowledged
 * </pre>
 *
 * Wherever a crash falls, each row is either reachable from the catalog or listed as garbage.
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
    private final Connection connection;
    private final Consumer<Staging> whenClosed;
    private final List<IdRange> leases = new ArrayList<>();
    private final LongStream.Builder retired = LongStream.builder();
    private long nextId;
    private long idsLeft;
    private long uncommittedBytes;
    private boolean publishing;
    private boolean closed;

    Staging(Backend backend, Connections connections, Consumer<Staging> whenClosed) throws SQLException {
        this.backend = backend;
        this.connections = connections;
        this.whenClosed = whenClosed;
        connection = connections.take();
    }

    /** An id that no tile or page has ever had. */
    public synchronized long newId() {
        requireOpen();
        if (idsLeft == 0) {
            lease();
        }
        idsLeft--;
        return nextId++;
    }

    private void lease() {
        try {
            long now = System.currentTimeMillis() << ID_BITS_PER_MILLISECOND;
            Sql.update(connection, "UPDATE ids SET next_id = GREATEST(next_id, ?) + ?", now, IDS_PER_LEASE);
            long end = Sql.numbers(connection, "SELECT next_id FROM ids").get(0);
            IdRange lease = new IdRange(end - IDS_PER_LEASE, end - 1);
            GarbageTable.add(connection, lease, GarbageTable.LEASED);
            leases.add(lease);
            nextId = lease.first();
            idsLeft = IDS_PER_LEASE;
        } catch (SQLException failure) {
            throw Sql.failure("begin to write", failure);
        }
    }

    public synchronized void writeTile(long id, InputStream content, long length) {
        requireOpen();
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO tiles VALUES (?, ?)")) {
            insert.setLong(1, id);
            insert.setBinaryStream(2, content, length);
            insert.executeUpdate();
        } catch (SQLException failure) {
            throw Sql.failure("store a tile", failure);
        }
        wrote(length);
    }

    public synchronized void writePage(long id, byte[] content) {
        requireOpen();
        try {
            Sql.update(connection, "INSERT INTO pages VALUES (?, ?)", id, content);
        } catch (SQLException failure) {
            throw Sql.failure("store an index page", failure);
        }
        wrote(content.length);
    }

    private void wrote(long bytes) {
        uncommittedBytes += BYTES_PER_ROW + bytes;
        if (uncommittedBytes >= MOST_UNCOMMITTED_BYTES) {
            flush();
        }
    }

    /** Lets other connections read what has been written. */
    synchronized void flush() {
        if (closed) {
            return;
        }
        try {
            connection.commit();
            uncommittedBytes = 0;
        } catch (SQLException failure) {
            throw Sql.failure("store tiles", failure);
        }
    }

    /** Notes a tile or page that the new version does not have. */
    public synchronized void retire(long id) {
        retired.add(id);
    }

    public synchronized void publish(Catalog old, Catalog next) {
        requireOpen();
        try {
            if (!leases.isEmpty()) {
                connection.commit();
                backend.sync(connection);
            }
            publishing = true;
            CatalogTables.replace(connection, old, next);
            for (IdRange lease : leases) {
                GarbageTable.remove(connection, lease);
            }
            for (IdRange range : IdRange.covering(retired.build())) {
                GarbageTable.add(connection, range, next.version());
            }
            connection.commit();
            leases.clear();
            backend.sync(connection);
        } catch (SQLException failure) {
            throw Sql.failure("commit", failure);
        }
    }

    /** Gives up whatever has not been published. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        try {
            if (!publishing) {
                flush(); // a lease that was rolled back would hand out ids that the caches know
            }
        } finally {
            closed = true;
            whenClosed.accept(this);
            connections.giveBack(connection);
        }
        if (!leases.isEmpty()) {
            new GarbageTable(backend, connections).abandon(leases);
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the change has ended");
        }
    }
}

package io.tilefuse.storage.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongConsumer;

/** The ranges of ids that the latest version does not use, each with the first version that does without it. */
public final class GarbageTable {
    /** The version of ids that a change may yet publish. No reader ever gets that far. */
    static final long LEASED = Long.MAX_VALUE;

    /** The version of ids that no version has had. */
    private static final long ABANDONED = 0;

    private static final int RANGES_PER_BATCH = 1024;
    private static final int ROWS_PER_BATCH = 4096;

    /** Keeps a batch short, and so what a kill in its midst can leak. */
    private static final long BYTES_PER_BATCH = 32 << 20;

    private record Row(long id, long bytes) {}

    private final Backend backend;
    private final Connections connections;

    /** Leases whose transactions ended without publishing. They wait here, since the disk may be full just now. */
    private final Queue<IdRange> abandoned = new ConcurrentLinkedQueue<>();

    GarbageTable(Backend backend, Connections connections) {
        this.backend = backend;
        this.connections = connections;
    }

    static void add(Connection connection, IdRange range, long sinceVersion) throws SQLException {
        Sql.update(connection, "INSERT INTO garbage VALUES (?, ?, ?)", range.first(), range.last(), sinceVersion);
    }

    static void remove(Connection connection, IdRange range) throws SQLException {
        Sql.update(connection, "DELETE FROM garbage WHERE first_id = ?", range.first());
    }

    void abandon(List<IdRange> leases) {
        abandoned.addAll(leases);
    }

    /** Ends every lease, for a process that knows itself alone. Tells whether there is any garbage. */
    public boolean adoptLeftovers() {
        abandon(connections.read(
                () -> "open the database",
                sql -> Sql.query(
                        sql,
                        GarbageTable::range,
                        "SELECT first_id, last_id FROM garbage WHERE since_version = ?",
                        LEASED)));
        return hasDue(LEASED);
    }

    static IdRange range(ResultSet row) throws SQLException {
        return new IdRange(row.getLong(1), row.getLong(2));
    }

    private boolean hasDue(long oldestReadable) {
        String select = "SELECT first_id FROM garbage WHERE since_version <= ? FETCH FIRST ROW ONLY";
        return !connections
                .read(() -> "look for garbage", sql -> Sql.numbers(sql, select, oldestReadable))
                .isEmpty();
    }

    private void makeAbandonedDue() {
        List<IdRange> leases = List.copyOf(abandoned);
        String update = "UPDATE garbage SET since_version = ? WHERE first_id = ? AND since_version = ?";
        connections
                .write("give up a transaction", sql -> {
                    for (IdRange lease : leases) {
                        Sql.update(sql, update, ABANDONED, lease.first(), LEASED);
                    }
                    sql.commit();
                    backend.sync(sql);
                    return leases;
                })
                .forEach(abandoned::remove);
    }

    /** Deletes some of what no version from the given one on has, naming each id. Tells whether there was any. */
    public boolean deleteBatch(long oldestReadable, LongConsumer deletedTile, LongConsumer deletedPage) {
        if (!abandoned.isEmpty()) {
            makeAbandonedDue();
        }
        return hasDue(oldestReadable)
                && connections.write("delete garbage", connection -> {
                    List<IdRange> due = Sql.query(
                            connection,
                            GarbageTable::range,
                            "SELECT first_id, last_id FROM garbage WHERE since_version <= ? FETCH FIRST ? ROWS ONLY",
                            oldestReadable,
                            RANGES_PER_BATCH);
                    Batch batch = new Batch(connection);
                    for (IdRange range : due) {
                        if (!batch.clear("pages", range, deletedPage) || !batch.clear("tiles", range, deletedTile)) {
                            break;
                        }
                        remove(connection, range);
                    }
                    connection.commit();
                    backend.settleDeletes(connection);
                    return true;
                });
    }

    /** The deletes of one transaction, and what room it has left. */
    private static final class Batch {
        private final Connection connection;
        private int rowsLeft = ROWS_PER_BATCH;
        private long bytesLeft = BYTES_PER_BATCH;

        Batch(Connection connection) {
            this.connection = connection;
        }

        /** Deletes a table's rows in the range, and tells whether the batch had room for them all. */
        boolean clear(String table, IdRange range, LongConsumer deleted) throws SQLException {
            String select = "SELECT id, OCTET_LENGTH(content) FROM " + table
                    + " WHERE id BETWEEN ? AND ? ORDER BY id FETCH FIRST ? ROWS ONLY";
            for (Row row : Sql.query(
                    connection,
                    found -> new Row(found.getLong(1), found.getLong(2)),
                    select,
                    range.first(),
                    range.last(),
                    rowsLeft)) {
                Sql.update(connection, "DELETE FROM " + table + " WHERE id = ?", row.id());
                deleted.accept(row.id());
                rowsLeft--;
                bytesLeft -= row.bytes();
                if (rowsLeft == 0 || bytesLeft <= 0) {
                    return false;
                }
            }
            return true;
        }
    }
}

package io.tilefuse.storage.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.LongConsumer;

/** The deletes of one transaction, and what room it has left. */
final class DeleteBatch {
    private static final int MOST_ROWS = 4096;

    /** Keeps a batch short, and so what a kill in its midst can leak. */
    private static final long MOST_BYTES = 32 << 20;

    private record Row(long id, long bytes) {}

    private final Connection connection;
    private int rowsLeft = MOST_ROWS;
    private long bytesLeft = MOST_BYTES;

    DeleteBatch(Connection connection) {
        this.connection = connection;
    }

    /** Deletes a table's rows in the range, and tells whether the batch had room for them all. */
    boolean clear(String table, IdRange range, LongConsumer deleted) throws SQLException {
        String select = "SELECT id, OCTET_LENGTH(content) FROM " + table
                + " WHERE id BETWEEN ? AND ? ORDER BY id FETCH FIRST ? ROWS ONLY";
        List<Row> rows = Sql.query(
                connection,
                found -> new Row(found.getLong(1), found.getLong(2)),
                select,
                range.first(),
                range.last(),
                rowsLeft);
        int taken = 0;
        for (; taken < rows.size() && hasRoom(); taken++) {
            deleted.accept(rows.get(taken).id());
            rowsLeft--;
            bytesLeft -= rows.get(taken).bytes();
        }
        if (taken > 0) {
            String delete = "DELETE FROM " + table + " WHERE id BETWEEN ? AND ?";
            Sql.update(connection, delete, range.first(), rows.get(taken - 1).id());
        }
        return hasRoom();
    }

    private boolean hasRoom() {
        return rowsLeft > 0 && bytesLeft > 0;
    }
}

package io.tilefuse.storage.postgres;

import io.tilefuse.storage.jdbc.ConnectionWork;
import io.tilefuse.storage.jdbc.Outbox;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Rows that wait in memory and are sent in one durable transaction. No connection is held in between, so open
 * transactions cost the store nothing and outlast its restart. Rows stay here until a commit is known to have stored them.
 */
final class BufferedRows implements Outbox {

    private final Pool store;
    private final Map<Long, byte[]> tiles = new LinkedHashMap<>();
    private final Map<Long, byte[]> pages = new LinkedHashMap<>();

    BufferedRows(Pool store) {
        this.store = store;
    }

    @Override
    public void addTile(long id, InputStream content, long length) {
        byte[] bytes = new byte[Math.toIntExact(length)];
        try {
            content.readNBytes(bytes, 0, bytes.length);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        tiles.put(id, bytes);
    }

    @Override
    public void addPage(long id, byte[] content) {
        pages.put(id, content);
    }

    @Override
    public <T> T commit(String action, ConnectionWork<T> work) {
        T result = store.write(action, sql -> {
            insert(sql, "tiles", tiles);
            insert(sql, "pages", pages);
            return work.run(sql);
        });
        forget();
        return result;
    }

    /** A row is there already if the answer to an earlier commit was lost. */
    private static void insert(Connection sql, String table, Map<Long, byte[]> rows) throws SQLException {
        if (rows.isEmpty()) {
            return;
        }
        try (PreparedStatement insert =
                sql.prepareStatement("INSERT INTO " + table + " VALUES (?, ?) ON CONFLICT DO NOTHING")) {
            for (Map.Entry<Long, byte[]> row : rows.entrySet()) {
                insert.setLong(1, row.getKey());
                insert.setBytes(2, row.getValue());
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    @Override
    public void forget() {
        tiles.clear();
        pages.clear();
    }

    @Override
    public void sync(String action) {}

    @Override
    public void close() {
        forget();
    }
}

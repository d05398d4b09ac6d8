package io.tilefuse.storage.h2;

import io.tilefuse.storage.jdbc.ConnectionWork;
import io.tilefuse.storage.jdbc.Outbox;
import io.tilefuse.storage.jdbc.Sql;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Rows that all go through one connection, which stops working if H2 is restarted and may have lost some of them. */
final class HeldConnection implements Outbox {
    private final Connections connections;
    private @Nullable Connection connection;

    HeldConnection(Connections connections) {
        this.connections = connections;
    }

    @Override
    public void addTile(long id, InputStream content, long length) {
        change("store a tile", sql -> {
            try (PreparedStatement insert = sql.prepareStatement("INSERT INTO tiles VALUES (?, ?)")) {
                insert.setLong(1, id);
                insert.setBinaryStream(2, content, length);
                return insert.executeUpdate();
            }
        });
    }

    @Override
    public void addPage(long id, byte[] content) {
        change("store an index page", sql -> Sql.update(sql, "INSERT INTO pages VALUES (?, ?)", id, content));
    }

    /** The rows are committed first, so that they outlast a failure of the work. */
    @Override
    public <T> T commit(String action, ConnectionWork<T> work) {
        return run(action, held -> {
            connections.commit(held, none -> true);
            return connections.commit(held, work);
        });
    }

    @Override
    public Runnable commitRows() {
        boolean areMany = run("store tiles", held -> {
            connections.commit(held, none -> true);
            return connections.checkpointer(held).hasMuchToSpill();
        });
        return areMany ? connections::spill : () -> {};
    }

    /** They are inserted already, and will be collected as garbage. */
    @Override
    public void forget() {}

    @Override
    public void sync(String action) {
        run(action, sql -> {
            connections.checkpointer(sql).checkpoint();
            return true;
        });
    }

    private <T> T change(String action, ConnectionWork<T> work) {
        return run(action, sql -> connections.checkpointer(sql).change(sql, work));
    }

    private <T> T run(String action, ConnectionWork<T> work) {
        try {
            if (connection == null) {
                connection = connections.takeToWrite();
            }
            return connections.use(connection, work);
        } catch (SQLException failure) {
            throw connections.failure(action, failure);
        }
    }

    /** What is left is committed, to be collected as garbage. After a rollback H2 would keep its BLOBs. */
    @Override
    public void close() {
        if (connection == null) {
            return;
        }
        try {
            connections.use(connection, sql -> connections.commit(sql, none -> true));
        } catch (SQLException ended) {
            System.getLogger(HeldConnection.class.getName()).log(System.Logger.Level.DEBUG, "lost a connection", ended);
        } finally {
            connections.giveBack(connection);
        }
    }
}

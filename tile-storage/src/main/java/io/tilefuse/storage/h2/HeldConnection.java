package io.tilefuse.storage.h2;

import io.tilefuse.storage.jdbc.Outbox;
import io.tilefuse.storage.jdbc.Sql;
import io.tilefuse.storage.jdbc.Work;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Rows that all go through one connection, which stops working if H2 is restarted and may have lost some of them. */
final class HeldConnection implements Outbox {
    private final Connections connections;
    private final H2Folder folder;
    private @Nullable Connection connection;

    HeldConnection(Connections connections, H2Folder folder) {
        this.connections = connections;
        this.folder = folder;
    }

    @Override
    public void addTile(long id, InputStream content, long length) {
        run("store a tile", sql -> {
            try (PreparedStatement insert = sql.prepareStatement("INSERT INTO tiles VALUES (?, ?)")) {
                insert.setLong(1, id);
                insert.setBinaryStream(2, content, length);
                return insert.executeUpdate();
            }
        });
    }

    @Override
    public void addPage(long id, byte[] content) {
        run("store an index page", sql -> Sql.update(sql, "INSERT INTO pages VALUES (?, ?)", id, content));
    }

    @Override
    public <T> T commit(String action, Work<T> work) {
        return run(action, sql -> {
            T result = work.run(sql);
            sql.commit();
            folder.requireAlive(sql);
            return result;
        });
    }

    /** They are inserted already, and will be collected as garbage. */
    @Override
    public void forget() {}

    @Override
    public void sync(String action) {
        run(action, sql -> {
            folder.sync(sql);
            return true;
        });
    }

    private <T> T run(String action, Work<T> work) {
        try {
            if (connection == null) {
                connection = connections.takeToWrite();
            }
            return connections.use(connection, work);
        } catch (SQLException failure) {
            throw connections.failure(action, failure);
        }
    }

    @Override
    public void close() {
        if (connection != null) {
            connections.giveBack(connection);
        }
    }
}

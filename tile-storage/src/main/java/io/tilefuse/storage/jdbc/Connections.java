package io.tilefuse.storage.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

/** Keeps connections for reuse. There are as many as threads have ever needed at once, so nobody waits for one. */
final class Connections implements AutoCloseable {
    /** The statements of one transaction. */
    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    private final Backend backend;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
    private final List<Connection> all = new ArrayList<>();
    private boolean closed;

    Connections(Backend backend) {
        this.backend = backend;
    }

    /** Runs the work and commits it, or rolls it back. The action completes the sentence "cannot ...". */
    <T> T transact(Supplier<String> action, Work<T> work) {
        try {
            Connection connection = take();
            try {
                T result = work.run(connection);
                connection.commit();
                return result;
            } finally {
                giveBack(connection);
            }
        } catch (SQLException failure) {
            throw Sql.failure(action.get(), failure);
        }
    }

    Connection take() throws SQLException {
        Connection connection = idle.pollFirst();
        return connection != null ? connection : connect();
    }

    /** Rolls back what is uncommitted. A connection that cannot even do that is not used again. */
    void giveBack(Connection connection) {
        try {
            connection.rollback();
            idle.addFirst(connection);
        } catch (SQLException broken) {
            System.getLogger(Connections.class.getName()).log(System.Logger.Level.DEBUG, "lost a connection", broken);
        }
    }

    private synchronized Connection connect() throws SQLException {
        if (closed) {
            throw new SQLException("the database has been closed");
        }
        Connection connection = backend.connect();
        all.add(connection);
        return connection;
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        idle.clear();
        try (backend) {
            for (Connection connection : all) {
                connection.close();
            }
        } catch (SQLException failure) {
            throw Sql.failure("close the database", failure);
        }
    }
}

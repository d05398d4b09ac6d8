package io.tilefuse.storage.jdbc;

import io.tilefuse.storage.StorageException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

/**
 * Keeps connections for reuse. There are as many as threads have ever needed at once, so nobody waits for one. Those
 * that the DBMS has ended, as H2 does when its disk is full, are replaced.
 */
final class Connections implements AutoCloseable {
    /** The statements of one transaction. */
    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    /** While a disk stays full, every writer that tries again ends the readers' connections anew. */
    private static final int MOST_READ_ATTEMPTS = 20;

    private final Backend backend;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
    private final Set<Connection> all = ConcurrentHashMap.newKeySet();
    private boolean closed;

    Connections(Backend backend) {
        this.backend = backend;
    }

    /** Runs queries, and again if their connection is lost. The action completes the sentence "cannot ...". */
    <T> T read(Supplier<String> action, Work<T> work) {
        try {
            for (int attempt = 1; ; attempt++) {
                Connection connection = take();
                try {
                    return work.run(connection);
                } catch (SQLException | StorageException failure) {
                    if (attempt == MOST_READ_ATTEMPTS || backend.isAlive(connection)) {
                        throw failure;
                    }
                } finally {
                    giveBack(connection);
                }
            }
        } catch (SQLException failure) {
            throw Sql.failure(action.get(), failure);
        }
    }

    /** Runs the work and commits it, or rolls it back. */
    <T> T write(String action, Work<T> work) {
        try {
            Connection connection = takeToWrite();
            try {
                T result = work.run(connection);
                connection.commit();
                return result;
            } finally {
                giveBack(connection);
            }
        } catch (SQLException failure) {
            throw Sql.failure(action, failure);
        }
    }

    Connection takeToWrite() throws SQLException {
        requireOpen();
        backend.prepareToWrite();
        return take();
    }

    private Connection take() throws SQLException {
        for (Connection connection = idle.pollFirst(); connection != null; connection = idle.pollFirst()) {
            if (backend.isAlive(connection)) {
                return connection;
            }
            discard(connection);
        }
        return connect();
    }

    /** Rolls back what is uncommitted. A connection that cannot even do that is not used again. */
    void giveBack(Connection connection) {
        try {
            connection.rollback();
            idle.addFirst(connection);
        } catch (SQLException broken) {
            discard(connection);
        }
    }

    /** Every acknowledged write has been synced, so nothing is lost if a connection cannot be closed in good order. */
    private void discard(Connection connection) {
        all.remove(connection);
        try {
            connection.close();
        } catch (SQLException broken) {
            System.getLogger(Connections.class.getName()).log(System.Logger.Level.DEBUG, "lost a connection", broken);
        }
    }

    private synchronized Connection connect() throws SQLException {
        requireOpen();
        Connection connection = backend.connect();
        all.add(connection);
        return connection;
    }

    private synchronized void requireOpen() throws SQLException {
        if (closed) {
            throw new SQLException("the database has been closed");
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            idle.clear();
            all.forEach(this::discard);
        }
    }
}

package io.tilefuse.storage.jdbc;

import io.tilefuse.api.StorageException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;

/** A backend that lends each piece of work a connection. How connections are kept and tested depends on the DBMS. */
public abstract class PooledBackend implements Backend {
    private final int mostReadAttempts;

    protected PooledBackend(int mostReadAttempts) {
        this.mostReadAttempts = mostReadAttempts;
    }

    @Override
    public <T> T read(Supplier<String> action, ConnectionWork<T> work) {
        try {
            for (int attempt = 1; ; attempt++) {
                Connection connection = takeToRead(attempt > 1);
                try {
                    return use(connection, work);
                } catch (SQLException | StorageException failure) {
                    if (works(connection) || attempt == mostReadAttempts) {
                        throw failure;
                    }
                } finally {
                    giveBack(connection);
                }
            }
        } catch (SQLException failure) {
            throw failure(action.get(), failure);
        }
    }

    @Override
    public <T> T write(String action, ConnectionWork<T> work) {
        try {
            Connection connection = takeToWrite();
            try {
                return use(connection, sql -> {
                    T result = work.run(sql);
                    sql.commit();
                    return result;
                });
            } finally {
                giveBack(connection);
            }
        } catch (SQLException failure) {
            throw failure(action, failure);
        }
    }

    protected abstract Connection takeToRead(boolean afterLoss) throws SQLException;

    /** Opens a transaction, which ends when its connection is given back. */
    protected abstract Connection takeToWrite() throws SQLException;

    /** Runs statements on a connection that has been taken. */
    protected <T> T use(Connection connection, ConnectionWork<T> work) throws SQLException {
        return work.run(connection);
    }

    protected abstract boolean works(Connection connection) throws SQLException;

    /** Rolls back what is uncommitted. A connection that cannot even do that is not used again. */
    protected abstract void giveBack(Connection connection);

    protected abstract StorageException failure(String action, SQLException cause);
}

package io.tilefuse.storage.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.jspecify.annotations.Nullable;

/**
 * One H2 database, kept open through failures. H2 closes itself when a write fails, as on a full disk. It is then
 * opened again: for reading alone if it cannot even be opened for writing, until a writer wants to try once more.
 */
final class H2File {
    /** The reason for each is in docs/storage.md. */
    private static final String SETTINGS = ";WRITE_DELAY=0;LAZY_QUERY_EXECUTION=TRUE;LOB_TIMEOUT=1000;CACHE_SIZE=4096"
            + ";LOCK_TIMEOUT=60000;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";

    /** A lost file must not pass for an empty database. */
    private static final String EXISTING = ";IFEXISTS=TRUE";

    private static final String READ_ONLY = ";ACCESS_MODE_DATA=r";

    private final String url;

    /** Holds the database open, whatever becomes of other connections. */
    private @Nullable Connection keeper;

    private boolean readOnly;

    /** @param path the file's, without its ending */
    H2File(String path) {
        url = "jdbc:h2:" + UninterruptiblePath.register() + ":" + path + SETTINGS;
    }

    /** The only connection to a database that may not exist yet. */
    Connection create() throws SQLException {
        return connect(url);
    }

    synchronized Connection connect() throws SQLException {
        if (keeper == null || !isAlive(keeper)) {
            try {
                reopen(false);
            } catch (SQLException unwritable) {
                reopen(true);
            }
        }
        return connect(url + EXISTING + (readOnly ? READ_ONLY : ""));
    }

    synchronized void prepareToWrite() throws SQLException {
        if (keeper == null || !isAlive(keeper) || readOnly) {
            reopen(false);
        }
    }

    private void reopen(boolean onlyToRead) throws SQLException {
        if (keeper != null) {
            engine(keeper).ifPresent(org.h2.engine.Database::shutdownImmediately);
            keeper = null;
        }
        keeper = connect(url + EXISTING + (onlyToRead ? READ_ONLY : ""));
        readOnly = onlyToRead;
    }

    private static Connection connect(String url) throws SQLException {
        Connection connection = new org.h2.Driver().connect(url, new Properties());
        connection.setAutoCommit(false);
        return connection;
    }

    /** JDBC's own test passes on a database whose file has been closed under it. */
    static boolean isAlive(Connection connection) {
        return store(connection).isPresent();
    }

    static Optional<MVStore> store(Connection connection) {
        return engine(connection)
                .map(engine -> engine.getStore().getMvStore())
                .filter(store -> store.getPanicException() == null && !store.isClosed());
    }

    private static Optional<org.h2.engine.Database> engine(Connection connection) {
        return Optional.ofNullable((SessionLocal) ((JdbcConnection) connection).getSession())
                .filter(session -> !session.isClosed())
                .map(SessionLocal::getDatabase);
    }

    synchronized void close() throws SQLException {
        if (keeper != null) {
            keeper.close();
        }
    }
}

package io.tilefuse.storage.h2;

import java.io.IOException;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.jspecify.annotations.Nullable;

/**
 * One H2 database, kept open through failures. When a write fails, as on a full disk, its {@link FreezingFile}
 * hides that from H2. Statements under way finish, no more begin, and the database is opened again from what is on
 * disk: for reading alone if it cannot even be opened for writing, until a writer wants to try once more.
 */
final class H2File {
    /** The reason for each is in docs/storage.md. */
    private static final String SETTINGS = ";WRITE_DELAY=0;LAZY_QUERY_EXECUTION=TRUE;LOB_TIMEOUT=1000;CACHE_SIZE=4096"
            + ";LOCK_TIMEOUT=60000;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";

    /** A lost file must not pass for an empty database. */
    private static final String EXISTING = ";IFEXISTS=TRUE";

    private static final String READ_ONLY = ";ACCESS_MODE_DATA=r";

    private static final int MOST_CONNECT_ATTEMPTS = 5;

    private final String path;

    /**
     * H2 lists its open databases by name, and one that has failed strikes its name off whenever it is touched again. So
     * each reopening takes a new name, or its successor would be struck off, and keep the file locked for good.
     */
    private long reopenings;

    private org.h2.engine.@Nullable Database engine;

    /** Holds the database open, whatever becomes of other connections. */
    private @Nullable Connection keeper;

    private boolean readOnly;

    /** Why the database was last reopened, for those who find their connections ended. */
    private volatile @Nullable IOException lastFailure;

    /** @param path the file's, without its ending */
    H2File(String path) {
        this.path = path;
    }

    /** The only connection to a database that may not exist yet. */
    Connection create() throws SQLException {
        return connect("");
    }

    synchronized Connection connect(Runnable vacate) throws SQLException {
        for (int attempt = 1; ; attempt++) {
            if (!isOpen()) {
                vacate.run();
                try {
                    reopen(false);
                } catch (SQLException unwritable) {
                    reopen(true);
                }
            }
            try {
                return join();
            } catch (SQLException failure) {
                if (isOpen() || attempt == MOST_CONNECT_ATTEMPTS) {
                    throw failure;
                }
            }
        }
    }

    /** If the database has just closed itself, H2 opens another unasked, which nobody would ever close. */
    private Connection join() throws SQLException {
        Connection connection = connect(EXISTING + (readOnly ? READ_ONLY : ""));
        if (!engine(connection).equals(Optional.ofNullable(engine))) {
            engine(connection).ifPresent(org.h2.engine.Database::shutdownImmediately);
            throw ended(connection);
        }
        return connection;
    }

    synchronized void prepareToWrite(Runnable vacate) throws SQLException {
        if (!isOpen() || readOnly) {
            vacate.run();
            reopen(false);
        }
    }

    private boolean isOpen() {
        return keeper != null && isAlive(keeper);
    }

    private void reopen(boolean onlyToRead) throws SQLException {
        abandon();
        keeper = connect(EXISTING + (onlyToRead ? READ_ONLY : ""));
        engine = engine(keeper).orElse(null);
        readOnly = onlyToRead;
        requireAlive(keeper);
    }

    /** Closes H2 without tidying its file. Unlike a bare shutdown, this also ends its thread and frees its sessions. */
    private void abandon() {
        if (engine == null || keeper == null) {
            return;
        }
        lastFailure = failure(keeper).orElse(lastFailure);
        try {
            engine.setCompactMode(org.h2.command.CommandInterface.SHUTDOWN_IMMEDIATELY);
            disconnect(keeper);
        } catch (SQLException untidy) {
            System.getLogger(H2File.class.getName()).log(System.Logger.Level.DEBUG, "closed untidily", untidy);
        } finally {
            engine.shutdownImmediately();
            releaseSpinners(engine.getStore().getMvStore());
            engine = null;
            keeper = null;
            reopenings++;
        }
    }

    /**
     * A store that has failed can be left with a negative count of users, and then a thread that still has one of its
     * connections spins for ever in {@link MVStore#registerVersionUsage}. With a high count it goes on, and meets the
     * failure. H2 has no public way to that count.
     */
    private static void releaseSpinners(MVStore failed) {
        try {
            Field current = MVStore.class.getDeclaredField("currentTxCounter");
            Field users = MVStore.TxCounter.class.getDeclaredField("counter");
            current.setAccessible(true);
            users.setAccessible(true);
            Object counter = current.get(failed);
            users.setInt(counter, Integer.MAX_VALUE / 2);
        } catch (ReflectiveOperationException otherVersion) {
            throw new LinkageError("Tilefuse needs exactly H2 2.4.240", otherVersion);
        }
    }

    private Connection connect(String options) throws SQLException {
        String url = "jdbc:h2:" + UninterruptiblePath.name(path, reopenings) + SETTINGS + options;
        Connection connection = new org.h2.Driver().connect(url, new Properties());
        connection.setAutoCommit(false);
        return connection;
    }

    /** JDBC's own test passes on a database whose file has frozen, or has been closed under it. */
    static boolean isAlive(Connection connection) {
        return file(connection).filter(file -> file.failure().isEmpty()).isPresent();
    }

    void requireAlive(Connection connection) throws SQLException {
        if (!isAlive(connection)) {
            throw ended(connection);
        }
    }

    private SQLException ended(Connection connection) {
        IOException cause = failure(connection).orElse(lastFailure);
        return new SQLException(
                cause == null
                        ? "the database was reopened after a failure. Run the transaction again"
                        : "a write to the database file failed (" + cause.getMessage()
                                + "). Once the disk has room, run the transaction again");
    }

    /** If H2 has closed itself, as it does when out of memory, even a rollback can spin for ever. */
    static void disconnect(Connection connection) throws SQLException {
        if (file(connection).isPresent()) {
            connection.close();
        }
    }

    private static Optional<IOException> failure(Connection connection) {
        return file(connection).flatMap(FreezingFile::failure);
    }

    /** Empty unless H2 is running. */
    private static Optional<FreezingFile> file(Connection connection) {
        return engine(connection)
                .map(open -> open.getStore().getMvStore())
                .filter(store -> store.getPanicException() == null && !store.isClosed())
                .flatMap(store -> FreezingFile.named(store.getFileStore().getFileName()));
    }

    private static Optional<org.h2.engine.Database> engine(Connection connection) {
        try {
            return Optional.ofNullable((SessionLocal) ((JdbcConnection) connection).getSession())
                    .filter(session -> !session.isClosed())
                    .map(SessionLocal::getDatabase);
        } catch (org.h2.message.DbException closedMeanwhile) {
            return Optional.empty();
        }
    }

    synchronized void close() throws SQLException {
        if (keeper != null && isAlive(keeper)) {
            keeper.close();
        } else {
            abandon();
        }
    }
}

package io.tilefuse.storage.h2;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
import org.h2.command.CommandInterface;
import org.h2.engine.Constants;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.message.DbException;
import org.h2.mvstore.MVStore;

/** H2 running on one file, from its start until it is stopped or its file fails. */
final class H2Instance {
    /** The reason for each setting is in docs/storage.md. */
    private static final String AT_START = ";WRITE_DELAY=0;REUSE_SPACE=FALSE;LOB_TIMEOUT=0;CACHE_SIZE=4096"
            + ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";

    private static final String FOR_EACH_CONNECTION = ";LAZY_QUERY_EXECUTION=TRUE;LOCK_TIMEOUT=60000";

    private final String url;
    private final FreezingFile file;

    /** Holds the database open, whatever becomes of other connections. */
    private final Connection keeper;

    private final Database engine;
    private final MVStore store;
    private final Checkpointer checkpointer;
    private final TileBlobs tiles;

    private H2Instance(String name, FreezingFile file, CheckpointFile checkpoints) throws SQLException {
        this.file = file;
        url = "jdbc:h2:" + name.substring(0, name.length() - Constants.SUFFIX_MV_FILE.length());
        keeper = connect(AT_START);
        engine = engineOf(keeper).orElseThrow();
        store = engine.getStore().getMvStore();
        checkpointer = new Checkpointer(engine, file, checkpoints);
        tiles = new TileBlobs(engine, file);
    }

    static H2Instance start(Path path, FreezingFile file, CheckpointFile checkpoints) throws IOException, SQLException {
        try {
            H2Instance started = LentFile.lend(path, file, name -> new H2Instance(name, file, checkpoints));
            file.pretendSize(OptionalLong.empty());
            H2Internals.correctFileSize(started.store, file.size());
            return started;
        } catch (IOException | SQLException | RuntimeException failure) {
            file.close();
            throw failure;
        }
    }

    Connection connect() throws SQLException {
        return connect(FOR_EACH_CONNECTION);
    }

    private Connection connect(String options) throws SQLException {
        Connection connection = new org.h2.Driver().connect(url + options, new Properties());
        connection.setAutoCommit(false);
        return connection;
    }

    Checkpointer checkpointer() {
        return checkpointer;
    }

    TileBlobs tiles() {
        return tiles;
    }

    /** JDBC's own test passes on a database whose file has failed, or has been closed under it. */
    boolean isAlive() {
        return isRunning(engine) && file.failure().isEmpty();
    }

    boolean owns(Connection connection) {
        return engineOf(connection).equals(Optional.of(engine));
    }

    Optional<IOException> failure() {
        return file.failure();
    }

    /** If H2 has closed itself, as it does when out of memory, even a rollback can spin for ever. */
    static void disconnect(Connection connection) throws SQLException {
        if (engineOf(connection).filter(H2Instance::isRunning).isPresent()) {
            connection.close();
        }
    }

    private static boolean isRunning(Database engine) {
        MVStore store = engine.getStore().getMvStore();
        return store.getPanicException() == null && !store.isClosed();
    }

    static Optional<Database> engineOf(Connection connection) {
        try {
            return Optional.ofNullable((SessionLocal) ((JdbcConnection) connection).getSession())
                    .filter(session -> !session.isClosed())
                    .map(SessionLocal::getDatabase);
        } catch (DbException closedMeanwhile) {
            return Optional.empty();
        }
    }

    /**
     * Gives up all that followed the last checkpoint. H2's own way of closing would move chunks that the checkpoint
     * needs. Unlike a bare shutdown, this also ends its thread and frees its sessions.
     */
    void stop() {
        checkpointer.stop();
        try {
            engine.setCompactMode(CommandInterface.SHUTDOWN_IMMEDIATELY);
            disconnect(keeper);
        } catch (SQLException untidy) {
            System.getLogger(H2Instance.class.getName()).log(System.Logger.Level.DEBUG, "closed untidily", untidy);
        } finally {
            engine.shutdownImmediately();
            H2Internals.releaseSpinners(store);
        }
    }
}

package io.tilefuse.storage.h2;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.jdbc.ConnectionWork;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One H2 database, kept open through failures. When a write fails, as on a full disk, its {@link FreezingFile} hides
 * that from H2. Statements under way finish, no more begin, and H2 is started again from the last checkpoint.
 */
final class H2File {
    private static final int MOST_CONNECT_ATTEMPTS = 5;

    private final ChunkFile chunks;
    private final CheckpointFile checkpoints;
    private volatile @Nullable H2Instance instance;

    /** Why H2 was last started again, for those who find their connections ended. */
    private volatile @Nullable IOException lastFailure;

    H2File(ChunkFile chunks, CheckpointFile checkpoints) {
        this.chunks = chunks;
        this.checkpoints = checkpoints;
    }

    /** Starts H2 on an empty file, and takes the first checkpoint after some work. */
    synchronized void create(ConnectionWork<?> work) throws IOException, SQLException {
        H2Instance started = H2Instance.start(chunks.path(), chunks.open(), checkpoints);
        instance = started;
        try (Connection connection = started.connect()) {
            work.run(connection);
            connection.commit();
        }
        started.checkpointer().checkpoint();
    }

    /** @param vacate ends all connections, and is run before H2 is started again */
    synchronized Connection connect(Runnable vacate) throws SQLException {
        for (int attempt = 1; ; attempt++) {
            H2Instance running = running(vacate);
            try {
                return running.connect();
            } catch (SQLException failure) {
                if (running.isAlive() || attempt == MOST_CONNECT_ATTEMPTS) {
                    throw failure;
                }
            }
        }
    }

    synchronized H2Instance running(Runnable vacate) throws SQLException {
        H2Instance running = instance;
        if (running == null || !running.isAlive()) {
            vacate.run();
            stop();
            try {
                FreezingFile file = chunks.openAt(checkpoints.last().orElseThrow(this::lostCommits))
                        .orElseThrow(this::lostCommits);
                running = H2Instance.start(chunks.path(), file, checkpoints);
            } catch (IOException failure) {
                throw new SQLException(failure);
            }
            instance = running;
        }
        return running;
    }

    void confirmCheckpoint() throws IOException {
        checkpoints.confirm();
    }

    StorageException lostCommits() {
        return new StorageException(
                "cannot open the database in " + chunks.path().getParent()
                        + ": its files do not hold the last write that was acknowledged. They have been cut short or damaged, or"
                        + " were copied while it was open. Restore a backup, or copy the whole folder again while it is closed."
                        + " To go on with what is left, which may be an earlier version, run rasql salvage.");
    }

    boolean isAlive(Connection connection) {
        return ownerOf(connection).isPresent();
    }

    /** Fails, with the reason, if what a connection has written may be lost. */
    H2Instance requireAlive(Connection connection) throws SQLException {
        return ownerOf(connection).orElseThrow(() -> {
            IOException cause =
                    Optional.ofNullable(instance).flatMap(H2Instance::failure).orElse(lastFailure);
            return cause == null
                    ? new SQLException("the database was reopened after a failure. Run the transaction again")
                    : failed(cause);
        });
    }

    private Optional<H2Instance> ownerOf(Connection connection) {
        return Optional.ofNullable(instance).filter(running -> running.isAlive() && running.owns(connection));
    }

    static SQLException failed(IOException cause) {
        return new SQLException("a write to the database file failed ("
                + Objects.requireNonNullElse(cause.getMessage(), cause.toString())
                + "). Once the disk has room and works, run the transaction again");
    }

    private void stop() {
        H2Instance running = instance;
        if (running != null) {
            lastFailure = running.failure().orElse(lastFailure);
            instance = null;
            running.stop();
        }
    }

    /** Only tidying can fail here, as on a full disk. All that was acknowledged is in the last checkpoint. */
    synchronized void close() {
        try (checkpoints) {
            try {
                if (instance != null && instance.isAlive()) {
                    instance.checkpointer().finish();
                }
            } finally {
                stop();
            }
        } catch (IOException | SQLException failure) {
            System.getLogger(H2File.class.getName()).log(System.Logger.Level.DEBUG, "closed untidily", failure);
        }
    }
}

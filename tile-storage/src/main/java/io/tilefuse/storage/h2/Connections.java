package io.tilefuse.storage.h2;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.jdbc.ConnectionWork;
import io.tilefuse.storage.jdbc.Outbox;
import io.tilefuse.storage.jdbc.PooledBackend;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStoreException;

/**
 * Keeps connections for reuse. There are as many as threads have ever needed at once, so nobody waits for one. Those
 * that a failure has ended, such as a full disk, are replaced. Statements run under their connection's lock, so that
 * the DBMS is not restarted in their midst.
 */
final class Connections extends PooledBackend {

    /** While a disk stays full, every writer that tries again ends the readers' connections anew. */
    private static final int MOST_READ_ATTEMPTS = 20;

    /** Work holds a connection for a tile or a batch of rows. Any that takes longer than this is left to fail. */
    private static final long SECONDS_TO_FINISH = 10;

    private static final Set<Integer> SIGNS_OF_DAMAGE =
            Set.of(DataUtils.ERROR_FILE_CORRUPT, DataUtils.ERROR_CHUNK_NOT_FOUND, DataUtils.ERROR_BLOCK_NOT_FOUND);

    private final H2File file;
    private final FolderLock folderLock;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
    private final Map<Connection, Lock> all = new ConcurrentHashMap<>();
    private volatile boolean closed;

    /** Closing this closes both. */
    Connections(H2File file, FolderLock folderLock) {
        super(MOST_READ_ATTEMPTS);
        this.file = file;
        this.folderLock = folderLock;
    }

    @Override
    public <T> T read(Supplier<String> action, ConnectionWork<T> work) {
        return super.read(action, sql -> checkpointer(sql).read(sql, work));
    }

    @Override
    public <T> Optional<T> readTile(Supplier<String> action, long id, Function<InputStream, T> reader) {
        return read(action, sql -> file.requireAlive(sql).tiles().open(id).map(reader));
    }

    /** There is no other process. */
    @Override
    public <T> T readTogether(Supplier<String> action, ConnectionWork<T> work) {
        return read(action, work);
    }

    @Override
    public <T> T write(String action, ConnectionWork<T> work) {
        return super.write(action, sql -> commit(sql, work));
    }

    /** Runs some work and commits it or rolls it back, with no checkpoint in between. */
    <T> T commit(Connection connection, ConnectionWork<T> work) throws SQLException {
        T result = checkpointer(connection).commit(connection, work);
        file.requireAlive(connection);
        return result;
    }

    /** Fails if H2 has been started again since the connection was made. */
    Checkpointer checkpointer(Connection connection) throws SQLException {
        return file.requireAlive(connection).checkpointer();
    }

    @Override
    public Outbox outbox() {
        return new HeldConnection(this);
    }

    @Override
    public void sync() {
        super.write("sync the database", sql -> {
            checkpointer(sql).checkpoint();
            return true;
        });
    }

    /** Takes a connection of its own, so that the writer's is free for further tiles. */
    void spill() {
        super.write("store tiles", sql -> {
            checkpointer(sql).spill();
            return true;
        });
    }

    @Override
    public void confirmFailures() {
        try {
            file.confirmCheckpoint();
        } catch (IOException failure) {
            throw failure("confirm a commit", H2File.failed(failure));
        }
    }

    @Override
    public void reclaim() {
        super.write("free the space of garbage", sql -> {
            checkpointer(sql).reclaim();
            return true;
        });
    }

    @Override
    protected StorageException failure(String action, SQLException cause) {
        return new StorageException("cannot " + action + ": " + reason(cause), cause);
    }

    /** The system's own words, such as "No space left on device", lie under several layers of the DBMS's. */
    static String reason(SQLException failure) {
        Throwable root = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof EOFException
                    || (cause instanceof MVStoreException inH2 && SIGNS_OF_DAMAGE.contains(inH2.getErrorCode()))) {
                return "the database's file is damaged or cut short. Restore a backup. rasql check lists what is lost.";
            }
            root = cause;
        }
        return String.valueOf((root instanceof IOException && root.getMessage() != null ? root : failure).getMessage());
    }

    @Override
    protected <T> T use(Connection connection, ConnectionWork<T> work) throws SQLException {
        Lock lock = all.get(connection);
        if (lock == null) {
            requireOpen();
            file.requireAlive(connection);
            throw new SQLException("the connection has been closed");
        }
        lock.lock();
        try {
            file.requireAlive(connection);
            return work.run(connection);
        } finally {
            lock.unlock();
        }
    }

    @Override
    protected boolean works(Connection connection) {
        return file.isAlive(connection);
    }

    /** Every connection is tested, since that costs nothing. */
    @Override
    protected Connection takeToRead(boolean afterLoss) throws SQLException {
        return take();
    }

    @Override
    protected synchronized Connection takeToWrite() throws SQLException {
        requireOpen();
        file.running(this::discardAll).checkpointer().beginWriting();
        return take();
    }

    private Connection take() throws SQLException {
        for (Connection connection = idle.pollFirst(); connection != null; connection = idle.pollFirst()) {
            if (file.isAlive(connection)) {
                return connection;
            }
            discard(connection);
        }
        return connect();
    }

    @Override
    protected void giveBack(Connection connection) {
        try {
            idle.addFirst(use(connection, sql -> {
                if (H2Internals.hasTransaction(sql)) {
                    sql.rollback();
                }
                return sql;
            }));
        } catch (SQLException broken) {
            discard(connection);
        }
    }

    /** Every acknowledged write has been synced, so nothing is lost if a connection cannot be closed in good order. */
    private void discard(Connection connection) {
        Lock lock = all.get(connection);
        if (lock == null) {
            return;
        }
        boolean unused = awaitUnused(lock);
        try {
            if (unused) {
                H2Instance.disconnect(connection);
            }
        } catch (SQLException broken) {
            System.getLogger(Connections.class.getName()).log(System.Logger.Level.DEBUG, "lost a connection", broken);
        } finally {
            all.remove(connection);
            if (unused) {
                lock.unlock();
            }
        }
    }

    /** Takes the lock unless the time runs out. An interrupt is kept for later. */
    private static boolean awaitUnused(Lock lock) {
        try {
            return lock.tryLock(SECONDS_TO_FINISH, TimeUnit.SECONDS);
        } catch (InterruptedException interrupt) {
            try {
                return awaitUnused(lock);
            } finally {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void discardAll() {
        idle.clear();
        all.keySet().forEach(this::discard);
    }

    private synchronized Connection connect() throws SQLException {
        requireOpen();
        Connection connection = file.connect(this::discardAll);
        all.put(connection, new ReentrantLock());
        return connection;
    }

    private void requireOpen() throws SQLException {
        if (closed) {
            throw new SQLException("the database has been closed");
        }
    }

    /** Ends all connections for good, and keeps the folder. */
    synchronized void closeFile() {
        if (!closed) {
            closed = true;
            discardAll();
            file.close();
        }
    }

    @Override
    public void close() {
        try (folderLock) {
            closeFile();
        }
    }

    @Override
    public String toString() {
        return "the database";
    }
}

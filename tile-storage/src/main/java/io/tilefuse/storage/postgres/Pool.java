package io.tilefuse.storage.postgres;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.jdbc.ConnectionWork;
import io.tilefuse.storage.jdbc.Outbox;
import io.tilefuse.storage.jdbc.PooledBackend;
import io.tilefuse.storage.jdbc.Sql;
import io.tilefuse.storage.location.PostgresUrl;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import org.postgresql.Driver;

/**
 * The connections to one store. They are made when they are needed, so a store that is down fails each request at once,
 * and serves the first one after its return.
 *
 * <p>HikariCP can do neither. It connects on a thread of its own, which pauses for up to five seconds between attempts
 * while requests wait. A process would then be given up after an outage well short of {@link Timeouts#SILENCE}.
 */
final class Pool extends PooledBackend {
    /** PostgreSQL allows a hundred by default, and several processes share them. */
    private static final int MOST_CONNECTIONS = 10;

    /** The second has a tested or a new connection, so its failure means that the store is down. */
    private static final int MOST_READ_ATTEMPTS = 2;

    private final PostgresUrl url;
    private final String name;
    private final ConnectionWork<?> greeting;
    private final ConnectionWork<?> guard;
    private final Semaphore permits = new Semaphore(MOST_CONNECTIONS, true);
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    /** For a schema that may hold anything yet. */
    Pool(PostgresUrl url) {
        this(url, url.toString(), sql -> true, sql -> true);
    }

    /**
     * @param greeting runs on each new connection, and may refuse it
     * @param guard runs first in each write, and may refuse it
     */
    Pool(PostgresUrl url, String name, ConnectionWork<?> greeting, ConnectionWork<?> guard) {
        super(MOST_READ_ATTEMPTS);
        this.url = url;
        this.name = name;
        this.greeting = greeting;
        this.guard = guard;
    }

    @Override
    public <T> Optional<T> readTile(Supplier<String> action, long id, Function<InputStream, T> reader) {
        String select = "SELECT content FROM tiles WHERE id = ?";
        // There may be more threads than connections, so none is held while its tile is decoded.
        return read(action, sql -> Sql.query(sql, row -> row.getBytes(1), select, id)).stream()
                .findFirst()
                .map(bytes -> reader.apply(new ByteArrayInputStream(bytes)));
    }

    @Override
    public <T> T readTogether(Supplier<String> action, ConnectionWork<T> work) {
        return read(action, sql -> {
            sql.setAutoCommit(false);
            Sql.update(sql, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            return work.run(sql);
        });
    }

    @Override
    public <T> T write(String action, ConnectionWork<T> work) {
        return super.write(action, sql -> {
            guard.run(sql);
            return work.run(sql);
        });
    }

    @Override
    protected Connection takeToRead(boolean afterLoss) throws SQLException {
        return take(afterLoss);
    }

    /** A write is not repeated, so this tests first. */
    @Override
    protected Connection takeToWrite() throws SQLException {
        Connection connection = take(true);
        try {
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException failure) {
            giveBack(connection);
            throw failure;
        }
    }

    private Connection take(boolean tested) throws SQLException {
        permits.acquireUninterruptibly();
        try {
            Connection connection = idle.pollFirst();
            return connection != null && (!tested || works(connection)) ? connection : connect();
        } catch (SQLException | RuntimeException | Error failure) {
            permits.release();
            throw failure;
        }
    }

    /** What has ended one connection has most likely ended the idle ones too. */
    @Override
    protected boolean works(Connection connection) throws SQLException {
        if (connection.isValid((int) Timeouts.ATTEMPT.toSeconds())) {
            return true;
        }
        discard(connection);
        discardIdle();
        return false;
    }

    private Connection connect() throws SQLException {
        if (closed) {
            throw new SQLException("it has been closed");
        }
        Connection connection = open();
        try {
            greeting.run(connection);
            return connection;
        } catch (SQLException | RuntimeException failure) {
            discard(connection);
            throw failure;
        }
    }

    /** A connection that commits each statement. Its commits are durable, whatever the server's defaults are. */
    private Connection open() throws SQLException {
        Properties defaults = new Properties();
        defaults.setProperty("ApplicationName", "Tilefuse");
        defaults.setProperty("socketTimeout", Long.toString(Timeouts.ANSWER.toSeconds()));
        defaults.setProperty("prepareThreshold", "-1"); // or a statement's first results come as hexadecimal text
        defaults.setProperty("logServerErrorDetail", "false"); // which would quote rows, and those hold passwords
        Connection connection = Objects.requireNonNull(new Driver().connect(url.forDriver(), defaults));
        try {
            Sql.query(connection, row -> true, """
                    SELECT set_config('search_path', quote_ident(?), false),
                        set_config('idle_in_transaction_session_timeout', ?, false),
                        set_config('default_transaction_isolation', 'read committed', false),
                        set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)""", url.schema(), Timeouts.SILENCE.toSeconds() + "s");
            return connection;
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }

    @Override
    protected void giveBack(Connection connection) {
        try {
            if (!connection.getAutoCommit()) {
                connection.rollback();
                connection.setAutoCommit(true);
            }
            idle.addFirst(connection);
        } catch (SQLException broken) {
            discard(connection);
        } finally {
            permits.release();
        }
        if (closed) {
            discardIdle();
        }
    }

    private void discardIdle() {
        for (Connection connection = idle.pollFirst(); connection != null; connection = idle.pollFirst()) {
            discard(connection);
        }
    }

    private static void discard(Connection connection) {
        try {
            connection.close();
        } catch (SQLException broken) {
            System.getLogger(Pool.class.getName()).log(System.Logger.Level.DEBUG, "lost a connection", broken);
        }
    }

    @Override
    protected StorageException failure(String action, SQLException failure) {
        SQLException reason = Objects.requireNonNullElse(failure.getNextException(), failure);
        String detail = reason.getCause() instanceof IOException cause ? " (" + cause + ")" : "";
        return new StorageException(
                "cannot " + action + ": " + name + " failed: " + reason.getMessage() + detail, failure);
    }

    @Override
    public Outbox outbox() {
        return new BufferedRows(this);
    }

    /** Every commit is durable already. */
    @Override
    public void sync() {}

    /** PostgreSQL would have stopped, and recovered. */
    @Override
    public void confirmFailures() {}

    /** That is the work of PostgreSQL's autovacuum. */
    @Override
    public void reclaim() {}

    @Override
    public void close() {
        closed = true;
        discardIdle();
    }

    @Override
    public String toString() {
        return name;
    }
}

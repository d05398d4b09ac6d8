package io.tilefuse.jdbc;

import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.api.TilefuseException;
import io.tilefuse.jdbc.plumbing.Facade;
import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** A {@link Connection}: one session, and the transaction that it opens with the first statement when auto-commit is off. */
final class JdbcConnection implements Facade.Closable {
    final Connection face = Facade.of(Connection.class, this);
    final Address address;

    private final DatabaseLink link;
    private final Session session;
    private final Set<JdbcStatement> statements = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile boolean autoCommit = true;
    private volatile boolean readOnly;

    JdbcConnection(Address address, DatabaseLink link) {
        this.address = address;
        this.link = link;
        this.session = link.session();
    }

    synchronized Result run(Request request) {
        if (!autoCommit && !session.inTransaction()) {
            session.begin();
        }
        return runAside(request);
    }

    /** Runs a statement of the driver's own, which opens no transaction. */
    synchronized Result runAside(Request request) {
        return session.execute(address.configure(request).withReadOnly(readOnly || request.readOnly()));
    }

    void forget(JdbcStatement statement) {
        statements.remove(statement);
    }

    private <S extends JdbcStatement> S own(S statement) {
        statements.add(statement);
        return statement;
    }

    public Statement createStatement() {
        return own(new JdbcStatement(this, Statement.class)).face;
    }

    public Statement createStatement(int type, int concurrency) throws SQLException {
        requireForwardAndReadOnly(type, concurrency);
        return createStatement();
    }

    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        setHoldability(holdability);
        return createStatement(type, concurrency);
    }

    public PreparedStatement prepareStatement(String text) throws SQLException {
        return (PreparedStatement) own(new JdbcPreparedStatement(this, Placeholders.in(text))).face;
    }

    // An insert has one key, which is always there for the asking.
    public PreparedStatement prepareStatement(String text, int keys) throws SQLException {
        return prepareStatement(text);
    }

    public PreparedStatement prepareStatement(String text, int[] keys) throws SQLException {
        return prepareStatement(text);
    }

    public PreparedStatement prepareStatement(String text, String[] keys) throws SQLException {
        return prepareStatement(text);
    }

    public PreparedStatement prepareStatement(String text, int type, int concurrency) throws SQLException {
        requireForwardAndReadOnly(type, concurrency);
        return prepareStatement(text);
    }

    public PreparedStatement prepareStatement(String text, int type, int concurrency, int holdability)
            throws SQLException {
        setHoldability(holdability);
        return prepareStatement(text, type, concurrency);
    }

    private static void requireForwardAndReadOnly(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw SqlErrors.unsupported("result sets that scroll or can be updated");
        }
    }

    public String nativeSQL(String text) throws SQLException {
        return Placeholders.in(text).text();
    }

    public DatabaseMetaData getMetaData() {
        return JdbcDatabaseMetaData.of(this);
    }

    public boolean getAutoCommit() {
        return autoCommit;
    }

    public synchronized void setAutoCommit(boolean on) throws SQLException {
        if (on && !autoCommit) {
            commit();
        }
        autoCommit = on;
    }

    public void commit() throws SQLException {
        endTransaction(session::commit);
    }

    public void rollback() throws SQLException {
        endTransaction(session::rollback);
    }

    private synchronized void endTransaction(Runnable end) throws SQLException {
        if (session.inTransaction()) {
            statements.forEach(JdbcStatement::closeRows);
            end.run();
        } else if (autoCommit) {
            throw SqlErrors.error("25000", "there is no transaction, since auto-commit is on");
        }
    }

    /** A transaction reads one snapshot. That is more than any lower level asks, and less than serializable. */
    public int getTransactionIsolation() {
        return Connection.TRANSACTION_REPEATABLE_READ;
    }

    static boolean satisfies(int level) {
        return level == Connection.TRANSACTION_READ_UNCOMMITTED
                || level == Connection.TRANSACTION_READ_COMMITTED
                || level == Connection.TRANSACTION_REPEATABLE_READ;
    }

    public void setTransactionIsolation(int level) throws SQLException {
        if (!satisfies(level)) {
            throw SqlErrors.unsupported("this isolation level: a transaction reads a snapshot");
        }
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    public void setReadOnly(boolean on) {
        readOnly = on;
    }

    public int getHoldability() {
        return ResultSet.CLOSE_CURSORS_AT_COMMIT;
    }

    public void setHoldability(int holdability) throws SQLException {
        if (holdability != getHoldability()) {
            throw SqlErrors.unsupported("result sets that outlast their transaction");
        }
    }

    public boolean isValid(int seconds) throws SQLException {
        Duration patience = DatabaseLink.patience(SqlErrors.notNegative(seconds, "a time-out"));
        try {
            link.ping().accept(patience);
            return !isClosed();
        } catch (TilefuseException e) {
            return false;
        }
    }

    @Override
    public boolean isClosed() {
        return closed.get();
    }

    /** Rolls back what is not committed. */
    public void close() {
        if (!closed.getAndSet(true)) {
            release();
        }
    }

    public void abort(Executor executor) {
        if (!closed.getAndSet(true)) {
            executor.execute(this::release);
        }
    }

    private void release() {
        statements.forEach(JdbcStatement::cancel);
        // A statement on another thread holds the lock until it has stopped.
        synchronized (this) {
            try (session) {
                statements.forEach(JdbcStatement::close);
            } finally {
                link.release().run();
            }
        }
    }
}

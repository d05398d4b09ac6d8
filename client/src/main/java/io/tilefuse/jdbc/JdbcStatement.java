package io.tilefuse.jdbc;

import io.tilefuse.api.Control;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.type.Atom;
import io.tilefuse.client.StatementKinds;
import io.tilefuse.jdbc.plumbing.Facade;
import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A {@link Statement}: runs requests, and holds what the latest one gave. */
class JdbcStatement extends StatementSettings implements Facade.Closable {
    private static final int NO_COUNT = -1;

    final Statement face;
    final List<Request> batch = new ArrayList<>();

    private final JdbcConnection connection;
    private final List<Long> keys = new ArrayList<>();
    private volatile Control control = new Control();
    private volatile @Nullable JdbcResultSet rows;
    private volatile boolean closed;
    private int count = NO_COUNT;

    JdbcStatement(JdbcConnection connection, Class<? extends Statement> api) {
        this.connection = connection;
        this.face = Facade.of(api, this);
    }

    /** The request for a text that is given to one of the {@code execute} methods. */
    Request request(String text) throws SQLException {
        return Request.of(SqlErrors.notNull(text, "a statement"));
    }

    private void start() {
        closeRows();
        keys.clear();
        count = NO_COUNT;
        control = new Control();
    }

    /** Returns whether there are rows. */
    private boolean run(Request request) {
        Request limited =
                getQueryTimeout() == 0 ? request : request.withTimeLimit(Duration.ofSeconds(getQueryTimeout()));
        Result result = connection.run(limited.withControl(control));
        if (result.kind() == Result.Kind.RETRIEVAL) {
            rows = new JdbcResultSet(ElementRows.of(result, getLargeMaxRows()), this);
            return true;
        }
        try (result) {
            result.forEach(oid -> keys.add(oid.longValue()));
            count = result.changedArrays();
            return false;
        }
    }

    boolean any(Request request) {
        start();
        return run(request);
    }

    /** A write must not happen and then be reported as an error, so the request may only read. Nor may a commit. */
    ResultSet query(Request request) throws SQLException {
        start();
        try {
            if (!StatementKinds.opensOrEndsTransaction(request.text()) && run(request.withReadOnly(true))) {
                return Objects.requireNonNull(rows).face;
            }
        } catch (RasqlException mistake) {
            if (mistake.number() != ErrorCode.READ_ONLY.number()) {
                throw mistake;
            }
        }
        throw SqlErrors.error("07005", "this statement gives no rows. Run it with executeUpdate or execute.");
    }

    int update(Request request) throws SQLException {
        start();
        return counted(request);
    }

    private int counted(Request request) throws SQLException {
        if (run(request)) {
            closeRows();
            throw SqlErrors.error("07003", "this statement gives rows. Run it with executeQuery or execute.");
        }
        return count;
    }

    public ResultSet executeQuery(String text) throws SQLException {
        return query(request(text));
    }

    public boolean execute(String text) throws SQLException {
        return any(request(text));
    }

    public int executeUpdate(String text) throws SQLException {
        return update(request(text));
    }

    public long executeLargeUpdate(String text) throws SQLException {
        return executeUpdate(text);
    }

    // An insert has one key, which is always there for the asking.
    public boolean execute(String text, int wantedKeys) throws SQLException {
        return execute(text);
    }

    public boolean execute(String text, int[] wantedKeys) throws SQLException {
        return execute(text);
    }

    public boolean execute(String text, String[] wantedKeys) throws SQLException {
        return execute(text);
    }

    public int executeUpdate(String text, int wantedKeys) throws SQLException {
        return executeUpdate(text);
    }

    public int executeUpdate(String text, int[] wantedKeys) throws SQLException {
        return executeUpdate(text);
    }

    public int executeUpdate(String text, String[] wantedKeys) throws SQLException {
        return executeUpdate(text);
    }

    public long executeLargeUpdate(String text, int wantedKeys) throws SQLException {
        return executeUpdate(text);
    }

    public void addBatch(String text) throws SQLException {
        batch.add(request(text));
    }

    public void clearBatch() {
        batch.clear();
    }

    /** Stops at the first failure, whose counts tell how many statements came before it. */
    public int[] executeBatch() throws BatchUpdateException {
        start();
        int[] counts = new int[batch.size()];
        int done = 0;
        try {
            for (; done < counts.length; done++) {
                counts[done] = counted(batch.get(done));
            }
            return counts;
        } catch (SQLException | RuntimeException failure) {
            SQLException cause = SqlErrors.of(failure);
            String message = "statement " + (done + 1) + " of the batch failed: " + cause.getMessage();
            throw new BatchUpdateException(
                    message, cause.getSQLState(), cause.getErrorCode(), Arrays.copyOf(counts, done), cause);
        } finally {
            batch.clear();
        }
    }

    public long[] executeLargeBatch() throws BatchUpdateException {
        return IntStream.of(executeBatch()).asLongStream().toArray();
    }

    public @Nullable ResultSet getResultSet() {
        JdbcResultSet current = rows;
        return current == null ? null : current.face;
    }

    public int getUpdateCount() {
        return count;
    }

    public long getLargeUpdateCount() {
        return count;
    }

    public boolean getMoreResults() {
        closeRows();
        count = NO_COUNT;
        return false;
    }

    public boolean getMoreResults(int current) throws SQLException {
        if (current == Statement.KEEP_CURRENT_RESULT) {
            throw SqlErrors.unsupported("several open results of one statement");
        }
        return getMoreResults();
    }

    public ResultSet getGeneratedKeys() {
        return ListedRows.resultSet(
                List.of(new Column("oid", SqlType.of(Atom.INT64))),
                keys.stream().map(List::of).toList());
    }

    public Connection getConnection() {
        return connection.face;
    }

    /** Stops the statement, or the reading of its rows. Any thread may call it. */
    public void cancel() {
        control.cancel();
    }

    void closeRows() {
        JdbcResultSet current = rows;
        rows = null;
        if (current != null) {
            current.release();
        }
    }

    /** The user has closed the rows. */
    void completed() {
        if (isCloseOnCompletion()) {
            close();
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    public void close() {
        closed = true;
        closeRows();
        connection.forget(this);
    }
}

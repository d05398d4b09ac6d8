package io.tilefuse.jdbc;

import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.sql.SQLException;

/** What can be set on a {@link java.sql.Statement}. */
abstract class StatementSettings {
    private int timeoutSeconds;
    private long mostRows;
    private int fetchSize;
    private boolean poolable;
    private boolean closesOnCompletion;

    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    public void setQueryTimeout(int seconds) throws SQLException {
        timeoutSeconds = SqlErrors.notNegative(seconds, "a time-out");
    }

    public int getMaxRows() {
        return (int) Math.min(mostRows, Integer.MAX_VALUE);
    }

    public long getLargeMaxRows() {
        return mostRows;
    }

    public void setMaxRows(int rows) throws SQLException {
        setLargeMaxRows(rows);
    }

    public void setLargeMaxRows(long rows) throws SQLException {
        mostRows = SqlErrors.notNegative(rows, "a number of rows");
    }

    public boolean isCloseOnCompletion() {
        return closesOnCompletion;
    }

    public void closeOnCompletion() {
        closesOnCompletion = true;
    }

    // The rest are hints, which are only remembered.

    public int getFetchSize() {
        return fetchSize;
    }

    public void setFetchSize(int rows) throws SQLException {
        fetchSize = SqlErrors.notNegative(rows, "a number of rows");
    }

    public boolean isPoolable() {
        return poolable;
    }

    public void setPoolable(boolean on) {
        poolable = on;
    }
}

package io.tilefuse.jdbc;

import io.tilefuse.jdbc.plumbing.Facade;
import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A {@link ResultSet} that moves forward only. */
final class JdbcResultSet extends Getters implements Facade.Closable {
    final ResultSet face = Facade.of(ResultSet.class, this);

    private final RowSource rows;
    private final List<Column> columns;
    private final @Nullable JdbcStatement statement;
    private final AtomicBoolean closed = new AtomicBoolean();
    private @Nullable List<?> row;
    private int number;
    private boolean wasNull;

    JdbcResultSet(RowSource rows, @Nullable JdbcStatement statement) {
        this.rows = rows;
        this.columns = rows.columns();
        this.statement = statement;
    }

    public boolean next() {
        row = null;
        if (number >= rows.size()) {
            number = rows.size() + 1;
            // The snapshot and the connection are free from now, however late the rows are closed.
            rows.close();
            return false;
        }
        row = rows.row(number++);
        return true;
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        if (row == null) {
            throw SqlErrors.error("24000", "there is no current row. Call next(), and read only if it returns true.");
        }
        Object value = row.get(JdbcResultSetMetaData.index(columns, column));
        wasNull = value == null;
        return GetterConversions.to(type, value);
    }

    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public int findColumn(String label) throws SQLException {
        for (int n = 0; n < columns.size(); n++) {
            if (columns.get(n).name().equalsIgnoreCase(label)) {
                return n + 1;
            }
        }
        throw SqlErrors.error(
                "42S22",
                "there is no column " + label + ", only "
                        + columns.stream().map(Column::name).toList());
    }

    public ResultSetMetaData getMetaData() {
        return Facade.of(ResultSetMetaData.class, new JdbcResultSetMetaData(columns));
    }

    public @Nullable Statement getStatement() {
        return statement == null ? null : statement.face;
    }

    public int getRow() {
        return row == null ? 0 : number;
    }

    public boolean isBeforeFirst() {
        return number == 0 && rows.size() > 0;
    }

    public boolean isFirst() {
        return getRow() == 1;
    }

    public boolean isLast() {
        return row != null && number == rows.size();
    }

    public boolean isAfterLast() {
        return number > rows.size() && rows.size() > 0;
    }

    @Override
    public boolean isClosed() {
        return closed.get();
    }

    public void close() {
        if (release() && statement != null) {
            statement.completed();
        }
    }

    /** Returns whether the rows were still open. */
    boolean release() {
        boolean open = !closed.getAndSet(true);
        if (open) {
            rows.close();
        }
        return open;
    }
}

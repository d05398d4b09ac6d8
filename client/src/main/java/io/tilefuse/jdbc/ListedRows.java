package io.tilefuse.jdbc;

import java.sql.ResultSet;
import java.util.List;

/** Rows that the driver itself has put together.  */
record ListedRows(List<Column> columns, List<? extends List<?>> rows) implements RowSource {
    static ResultSet resultSet(List<Column> columns, List<? extends List<?>> rows) {
        return new JdbcResultSet(new ListedRows(columns, rows), null).face;
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public List<?> row(int n) {
        return rows.get(n);
    }

    @Override
    public void close() {}
}

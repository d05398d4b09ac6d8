package io.tilefuse.jdbc;

import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;

/** A {@link ResultSetMetaData}. Columns are computed, so they belong to no table and cannot be written. */
final class JdbcResultSetMetaData {
    /** For a sign, a point and an exponent. */
    private static final int BESIDE_DIGITS = 7;

    private static final int TEXT_WIDTH = 80;

    private final List<Column> columns;

    JdbcResultSetMetaData(List<Column> columns) {
        this.columns = columns;
    }

    static int index(List<Column> columns, int number) throws SQLException {
        if (number < 1 || number > columns.size()) {
            throw SqlErrors.error(
                    "07009", "there is no column " + number + ": columns count from 1 to " + columns.size());
        }
        return number - 1;
    }

    private SqlType type(int column) throws SQLException {
        return columns.get(index(columns, column)).type();
    }

    public int getColumnCount() {
        return columns.size();
    }

    public String getColumnName(int column) throws SQLException {
        return columns.get(index(columns, column)).name();
    }

    public String getColumnLabel(int column) throws SQLException {
        return getColumnName(column);
    }

    public int getColumnType(int column) throws SQLException {
        return type(column).code();
    }

    public String getColumnTypeName(int column) throws SQLException {
        return type(column).name();
    }

    public String getColumnClassName(int column) throws SQLException {
        return SqlType.javaClass(getColumnType(column)).getName();
    }

    public int getPrecision(int column) throws SQLException {
        return type(column).precision();
    }

    public int getColumnDisplaySize(int column) throws SQLException {
        return getPrecision(column) == 0 ? TEXT_WIDTH : getPrecision(column) + BESIDE_DIGITS;
    }

    public boolean isSigned(int column) throws SQLException {
        return type(column).signed();
    }

    public boolean isCaseSensitive(int column) throws SQLException {
        return getColumnType(column) == Types.VARCHAR;
    }
}

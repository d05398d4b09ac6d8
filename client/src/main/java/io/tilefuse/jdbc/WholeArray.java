package io.tilefuse.jdbc;

import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;

/** A JDBC array that is read only as a whole: slices, type maps and result sets make no sense for cells on many axes. */
interface WholeArray extends Array {
    @Override
    default Object getArray(Map<String, Class<?>> map) throws SQLException {
        throw SqlErrors.unsupported("type maps");
    }

    @Override
    default Object getArray(long index, int count) throws SQLException {
        throw SqlErrors.unsupported("Array.getArray with an index: take a subset in the query");
    }

    @Override
    default Object getArray(long index, int count, Map<String, Class<?>> map) throws SQLException {
        return getArray(index, count);
    }

    @Override
    default ResultSet getResultSet() throws SQLException {
        throw SqlErrors.unsupported("Array.getResultSet");
    }

    @Override
    default ResultSet getResultSet(Map<String, Class<?>> map) throws SQLException {
        return getResultSet();
    }

    @Override
    default ResultSet getResultSet(long index, int count) throws SQLException {
        return getResultSet();
    }

    @Override
    default ResultSet getResultSet(long index, int count, Map<String, Class<?>> map) throws SQLException {
        return getResultSet();
    }

    /** The result set owns all that needs to be released. */
    @Override
    default void free() {}
}

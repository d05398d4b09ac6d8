package io.tilefuse.jdbc.plumbing;

import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.util.Map;
import java.util.Optional;

/** The methods of connections, statements and result sets whose answer never changes, or which take a hint that is of no use. */
final class FixedAnswers {
    /** Stands for null, and for the answer of a method that returns nothing. */
    static final Object NOTHING = new Object();

    private static final Map<String, Object> ANSWERS = Map.ofEntries(
            Map.entry("getWarnings", NOTHING),
            Map.entry("clearWarnings", NOTHING),
            Map.entry("beginRequest", NOTHING),
            Map.entry("endRequest", NOTHING),
            // There are neither catalogs nor schemas, and JDBC then wants these calls ignored.
            Map.entry("getCatalog", NOTHING),
            Map.entry("setCatalog", NOTHING),
            Map.entry("getSchema", NOTHING),
            Map.entry("setSchema", NOTHING),
            // Braces make a struct in rasql, so there are never escapes.
            Map.entry("setEscapeProcessing", NOTHING),
            Map.entry("getMaxFieldSize", 0),
            // Rows stream forward, and are only read.
            Map.entry("setFetchSize", NOTHING),
            Map.entry("getFetchSize", 0),
            Map.entry("setFetchDirection", NOTHING),
            Map.entry("getFetchDirection", ResultSet.FETCH_FORWARD),
            Map.entry("getType", ResultSet.TYPE_FORWARD_ONLY),
            Map.entry("getResultSetType", ResultSet.TYPE_FORWARD_ONLY),
            Map.entry("getConcurrency", ResultSet.CONCUR_READ_ONLY),
            Map.entry("getResultSetConcurrency", ResultSet.CONCUR_READ_ONLY),
            Map.entry("getHoldability", ResultSet.CLOSE_CURSORS_AT_COMMIT),
            Map.entry("getResultSetHoldability", ResultSet.CLOSE_CURSORS_AT_COMMIT),
            Map.entry("rowInserted", false),
            Map.entry("rowUpdated", false),
            Map.entry("rowDeleted", false),
            // A column is computed, and belongs to no table.
            Map.entry("getCatalogName", ""),
            Map.entry("getSchemaName", ""),
            Map.entry("getTableName", ""),
            Map.entry("getScale", 0),
            Map.entry("isNullable", ResultSetMetaData.columnNullable),
            Map.entry("isAutoIncrement", false),
            Map.entry("isCurrency", false),
            Map.entry("isSearchable", false),
            Map.entry("isReadOnly", true),
            Map.entry("isWritable", false),
            Map.entry("isDefinitelyWritable", false));

    private FixedAnswers() {}

    static Optional<Object> of(Method method) {
        return Optional.ofNullable(ANSWERS.get(method.getName()));
    }
}

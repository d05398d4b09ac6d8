package io.tilefuse.jdbc;

import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.type.Atom;
import io.tilefuse.jdbc.plumbing.DriverFeatures;
import io.tilefuse.jdbc.plumbing.Facade;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link DatabaseMetaData}. A collection is a table with a row for each array. Its one column has the collection's own
 * name, so that the query which a tool writes, {@code select scenes from scenes}, is rasql.
 */
final class JdbcDatabaseMetaData {
    private static final String TABLE = "TABLE";
    private static final String VIEW = "VIEW";

    private final JdbcConnection connection;

    private JdbcDatabaseMetaData(JdbcConnection connection) {
        this.connection = connection;
    }

    static DatabaseMetaData of(JdbcConnection connection) {
        return Facade.of(
                DatabaseMetaData.class,
                new JdbcDatabaseMetaData(connection),
                method -> method.getReturnType() == ResultSet.class
                        ? Optional.of(listing(method.getName(), Stream.empty()))
                        : DriverFeatures.answer(method));
    }

    /** Each row gives values for some of the method's columns, by their names. */
    private static ResultSet listing(String method, Stream<Map<String, ?>> rows) {
        List<Column> columns = DriverFeatures.columns(method).stream()
                .map(name ->
                        new Column(name.replace("#", ""), name.endsWith("#") ? SqlType.of(Atom.LONG) : SqlType.STRING))
                .toList();
        return ListedRows.resultSet(
                columns,
                rows.map(row -> columns.stream()
                                .map(column -> row.get(column.name()))
                                .toList())
                        .toList());
    }

    private List<String> texts(String query) {
        List<String> texts = new ArrayList<>();
        try (Result result = connection.runAside(Request.of(query))) {
            result.forEach(element -> texts.add(element.text().replace("\0", "")));
        }
        return texts;
    }

    /** The names of one type of table, in order. A view is listed as {@code CREATE VIEW name AS ...}. */
    private Stream<String> tables(
            String type, @Nullable String catalog, @Nullable String schemas, @Nullable String names) {
        if (!(catalog == null || catalog.isEmpty()) || !like(schemas).test("")) {
            return Stream.empty();
        }
        Stream<String> all = type.equals(VIEW)
                ? texts("select v from RAS_VIEWS as v").stream().map(view -> view.split(" ", 4)[2])
                : texts("select c from RAS_COLLECTIONNAMES as c").stream();
        return all.filter(like(names)).sorted();
    }

    /** SQL's pattern, in which % is any text, _ is any character, and a backslash makes either plain. */
    private static Predicate<String> like(@Nullable String pattern) {
        if (pattern == null) {
            return name -> true;
        }
        return Pattern.compile(Pattern.compile("(?s)%+|\\\\?(.)")
                        .matcher(pattern)
                        .results()
                        .map(piece -> piece.group(1) == null
                                ? ".*"
                                : piece.group().equals("_") ? "." : Pattern.quote(piece.group(1)))
                        .collect(Collectors.joining()))
                .asMatchPredicate();
    }

    public ResultSet getTables(
            @Nullable String catalog, @Nullable String schemas, @Nullable String names, String @Nullable [] types) {
        return listing(
                "getTables",
                Stream.of(TABLE, VIEW)
                        .filter(type -> types == null || Arrays.asList(types).contains(type))
                        .flatMap(type -> tables(type, catalog, schemas, names)
                                .map(name -> Map.of("TABLE_NAME", name, "TABLE_TYPE", type))));
    }

    public ResultSet getColumns(
            @Nullable String catalog, @Nullable String schemas, @Nullable String tables, @Nullable String names) {
        return listing(
                "getColumns",
                Stream.of(TABLE, VIEW)
                        .flatMap(type -> tables(type, catalog, schemas, tables))
                        .sorted()
                        .filter(like(names))
                        .map(name -> Map.of(
                                "TABLE_NAME",
                                name,
                                "COLUMN_NAME",
                                name,
                                "DATA_TYPE",
                                SqlType.ARRAY.code(),
                                "TYPE_NAME",
                                SqlType.ARRAY.name(),
                                "NULLABLE",
                                DatabaseMetaData.columnNoNulls,
                                "ORDINAL_POSITION",
                                1,
                                "IS_NULLABLE",
                                "NO",
                                "IS_AUTOINCREMENT",
                                "NO",
                                "IS_GENERATEDCOLUMN",
                                "NO")));
    }

    public ResultSet getTableTypes() {
        return listing("getTableTypes", Stream.of(TABLE, VIEW).map(type -> Map.of("TABLE_TYPE", type)));
    }

    public ResultSet getTypeInfo() {
        return listing(
                "getTypeInfo",
                Stream.concat(Stream.of(Atom.values()).map(SqlType::of), Stream.of(SqlType.STRING, SqlType.ARRAY))
                        .sorted(Comparator.comparingInt(SqlType::code))
                        .map(type -> Map.of(
                                "TYPE_NAME",
                                type.name(),
                                "DATA_TYPE",
                                type.code(),
                                "PRECISION",
                                type.precision(),
                                "NULLABLE",
                                DatabaseMetaData.typeNullable,
                                "SEARCHABLE",
                                DatabaseMetaData.typePredBasic,
                                "UNSIGNED_ATTRIBUTE",
                                type.signed() ? 0 : 1,
                                "NUM_PREC_RADIX",
                                10)));
    }

    public Connection getConnection() {
        return connection.face;
    }

    public String getURL() {
        return connection.address.url();
    }

    public String getUserName() {
        return connection.address.get(Address.Option.USER).orElse("");
    }

    public boolean isReadOnly() {
        return connection.isReadOnly();
    }

    public String getDatabaseProductVersion() {
        return texts("select version()").get(0).replaceFirst(".*Tilefuse ", "");
    }

    public int getDatabaseMajorVersion() {
        return TilefuseDriver.number(getDatabaseProductVersion(), 0);
    }

    public int getDatabaseMinorVersion() {
        return TilefuseDriver.number(getDatabaseProductVersion(), 1);
    }

    public String getDriverVersion() {
        return TilefuseDriver.VERSION;
    }

    public int getDriverMajorVersion() {
        return TilefuseDriver.number(getDriverVersion(), 0);
    }

    public int getDriverMinorVersion() {
        return TilefuseDriver.number(getDriverVersion(), 1);
    }

    public boolean supportsTransactionIsolationLevel(int level) {
        return JdbcConnection.satisfies(level);
    }

    public boolean supportsResultSetType(int type) {
        return type == ResultSet.TYPE_FORWARD_ONLY;
    }

    public boolean supportsResultSetConcurrency(int type, int concurrency) {
        return supportsResultSetType(type) && concurrency == ResultSet.CONCUR_READ_ONLY;
    }

    public boolean supportsResultSetHoldability(int holdability) {
        return holdability == connection.getHoldability();
    }
}

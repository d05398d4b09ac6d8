package io.tilefuse.storage.jdbc;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.catalog.Catalog;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** The tables. Tiles and pages draw their ids from one sequence, so one range of ids covers both. */
public final class Schema {
    /** Format 2 added checkpoints to a folder, views, styles, and more kinds of metadata. */
    public static final int FORMAT_NUMBER = 2;

    private static final String TITLE = "Tilefuse database, format ";
    public static final String FORMAT = TITLE + FORMAT_NUMBER;

    private static final List<String> DEFINITIONS = List.of(
            "CREATE TABLE IF NOT EXISTS head (version BIGINT NOT NULL, next_oid BIGINT NOT NULL)",
            "CREATE TABLE IF NOT EXISTS ids (next_id BIGINT NOT NULL)",
            "CREATE TABLE IF NOT EXISTS types (name VARCHAR PRIMARY KEY, definition BYTEA NOT NULL)",
            """
            CREATE TABLE IF NOT EXISTS collections (
                id BIGINT PRIMARY KEY, name VARCHAR NOT NULL, set_type VARCHAR NOT NULL,
                root_page BIGINT NOT NULL, arrays BIGINT NOT NULL)""",
            "CREATE TABLE IF NOT EXISTS registry (name VARCHAR PRIMARY KEY, content VARCHAR NOT NULL)",
            "CREATE TABLE IF NOT EXISTS pages (id BIGINT PRIMARY KEY, content BYTEA NOT NULL)",
            """
            CREATE TABLE IF NOT EXISTS garbage (
                first_id BIGINT PRIMARY KEY, last_id BIGINT NOT NULL, since_version BIGINT NOT NULL,
                process BIGINT NOT NULL)""",
            "CREATE INDEX IF NOT EXISTS garbage_by_version ON garbage (since_version)");

    private Schema() {}

    /** Creates whatever is missing, so that it can follow an attempt that was cut short. */
    public static void createCatalog(Connection connection) throws SQLException {
        define(connection);
        if (Sql.numbers(connection, "SELECT version FROM head").isEmpty()) {
            Sql.update(connection, "INSERT INTO ids VALUES (1)");
            CatalogTables.create(connection, Catalog.fresh());
        }
    }

    /** Writes the catalog's tables anew, with an empty list of garbage, and the next id past every row's. */
    public static void rebuildCatalog(Connection connection) throws SQLException {
        Catalog catalog = CatalogTables.read(connection);
        Sql.update(connection, "DROP TABLE head, types, collections, registry, garbage");
        define(connection);
        CatalogTables.create(connection, catalog);
        for (String table : List.of("tiles", "pages", "collections")) {
            Sql.update(
                    connection,
                    "UPDATE ids SET next_id = GREATEST(next_id, (SELECT COALESCE(MAX(id), 0) + 1 FROM " + table + "))");
        }
    }

    private static void define(Connection connection) throws SQLException {
        for (String definition : DEFINITIONS) {
            Sql.update(connection, definition);
        }
    }

    /** Creates the table of tiles, with the DBMS's best type for megabytes. */
    public static void createTiles(Connection connection, String bytesType) throws SQLException {
        Sql.update(
                connection,
                "CREATE TABLE IF NOT EXISTS tiles (id BIGINT PRIMARY KEY, content " + bytesType + " NOT NULL)");
    }

    /** The number in a database's line of format, which is refused unless this release reads it. */
    public static int formatOf(String found, Object place) {
        return IntStream.rangeClosed(1, FORMAT_NUMBER)
                .filter(number -> found.equals(TITLE + number))
                .findFirst()
                .orElseThrow(() -> new StorageException(
                        ("cannot open the database in %s: it says '%.80s', and this release reads up to '%s'."
                                        + " Use the release that wrote it, or a later one.")
                                .formatted(place, found, FORMAT)));
    }
}

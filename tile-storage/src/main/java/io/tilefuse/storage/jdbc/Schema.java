package io.tilefuse.storage.jdbc;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.catalog.Catalog;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The tables. Tiles and pages draw their ids from one sequence, so one range of ids covers both. */
public final class Schema {
    public static final String FORMAT = "Tilefuse database, format 1";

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
        for (String definition : DEFINITIONS) {
            Sql.update(connection, definition);
        }
        if (Sql.numbers(connection, "SELECT version FROM head").isEmpty()) {
            Sql.update(connection, "INSERT INTO ids VALUES (1)");
            CatalogTables.create(connection, Catalog.fresh());
        }
    }

    /** Creates the table of tiles, with the DBMS's best type for megabytes. */
    public static void createTiles(Connection connection, String bytesType) throws SQLException {
        Sql.update(
                connection,
                "CREATE TABLE IF NOT EXISTS tiles (id BIGINT PRIMARY KEY, content " + bytesType + " NOT NULL)");
    }

    /** Refuses a database of another format. */
    public static void requireFormat(String found, Object place) {
        if (!found.equals(FORMAT)) {
            throw new StorageException(("cannot open the database in %s: it says '%.80s', and this release reads '%s'."
                            + " Use the release that wrote it, or a later one.")
                    .formatted(place, found, FORMAT));
        }
    }
}

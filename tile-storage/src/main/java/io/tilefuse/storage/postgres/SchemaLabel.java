package io.tilefuse.storage.postgres;

import io.tilefuse.storage.jdbc.Schema;
import io.tilefuse.storage.jdbc.Sql;
import io.tilefuse.storage.location.PostgresUrl;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * What a schema says of itself. Garbage is deleted by ranges of ids, so a store must never serve two databases.
 *
 * @param database the identity of the store that holds the catalog
 * @param store this store's own identity
 */
record SchemaLabel(String format, String database, String store) {
    /** Any number will do, as long as all who create schemas lock the same one. */
    private static final long CREATION_LOCK = 0x74696c6566757365L;

    boolean isCatalog() {
        return database.equals(store);
    }

    /** The label, unless the schema is empty or is not there. */
    static Optional<SchemaLabel> read(Connection sql, PostgresUrl url) throws SQLException {
        List<String> tables = Sql.query(
                sql, row -> row.getString(1), "SELECT tablename FROM pg_tables WHERE schemaname = ?", url.schema());
        if (tables.isEmpty()) {
            return Optional.empty();
        }
        if (!tables.contains("tilefuse")) {
            throw new SQLException("the schema " + url.schema()
                    + " has tables that are not Tilefuse's. Name another with currentSchema in the URL.");
        }
        SchemaLabel label = Sql.query(
                        sql,
                        row -> new SchemaLabel(row.getString(1), row.getString(2), row.getString(3)),
                        "SELECT format, database_id, store_id FROM tilefuse")
                .get(0);
        Schema.formatOf(label.format(), url);
        return Optional.of(label);
    }

    /**
     * Reads the label, after making an empty schema into a store.
     *
     * @param database the one whose store it is to be, or none for a new database
     */
    static SchemaLabel establish(Connection sql, PostgresUrl url, Optional<String> database) throws SQLException {
        Sql.query(sql, row -> true, "SELECT pg_advisory_xact_lock(?)", CREATION_LOCK);
        Optional<SchemaLabel> found = read(sql, url);
        if (found.isPresent()) {
            // The tables are the same in every format. An older release must not meet what this one puts in them.
            if (found.get().isCatalog() && !found.get().format().equals(Schema.FORMAT)) {
                Sql.update(sql, "UPDATE tilefuse SET format = ?", Schema.FORMAT);
            }
            return found.get();
        }
        String identity = UUID.randomUUID().toString();
        SchemaLabel label = new SchemaLabel(Schema.FORMAT, database.orElse(identity), identity);
        // Not IF NOT EXISTS, which needs the right to create one even if it does.
        if (Sql.numbers(sql, "SELECT 1 FROM pg_namespace WHERE nspname = ?", url.schema())
                .isEmpty()) {
            Sql.update(sql, "CREATE SCHEMA \"" + url.schema() + '"');
        }
        Sql.update(
                sql,
                "CREATE TABLE tilefuse (format VARCHAR NOT NULL, database_id VARCHAR NOT NULL, store_id VARCHAR NOT NULL)");
        Sql.update(sql, "INSERT INTO tilefuse VALUES (?, ?, ?)", label.format(), label.database(), label.store());
        Schema.createTiles(sql, "BYTEA");
        Sql.update(sql, "ALTER TABLE tiles ALTER content SET STORAGE EXTERNAL"); // compressed already, if it pays
        if (label.isCatalog()) {
            Schema.createCatalog(sql);
            PostgresStores.createTable(sql);
            PostgresPeers.createTables(sql);
        }
        return label;
    }
}

package io.tilefuse.storage.postgres;

import io.tilefuse.storage.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Which catalog may change a further store, as that store's table {@code owner} has it. A restored dump of store 0 has the
 * original's label and list of stores, and would delete as its own garbage what the original has published since. So a
 * catalog is known here by what no dump carries: the numbers that PostgreSQL gave to its cluster, database and label.
 */
final class StoreOwnership {
    private StoreOwnership() {}

    /** What tells a catalog from its copies. It outlasts a restart, a new name or address, and a failover. */
    static String ofCatalog(Connection catalog) throws SQLException {
        String select = """
                SELECT concat_ws('/', system_identifier, pg_database.oid, CAST(CAST('tilefuse' AS regclass) AS oid))
                FROM pg_control_system(), pg_database WHERE datname = current_database()""";
        return Sql.query(catalog, row -> row.getString(1), select).get(0);
    }

    /** Gives a store to the catalog if it is nobody's yet, and fails if it is another's. */
    static void claim(Connection store, String catalog) throws SQLException {
        Sql.update(store, "CREATE TABLE IF NOT EXISTS owner AS SELECT CAST(NULL AS VARCHAR) AS catalog");
        Sql.update(store, "UPDATE owner SET catalog = ? WHERE catalog IS NULL", catalog);
        require(store, catalog);
    }

    /** Takes a store from its owner. The lock waits for the writes that have passed {@link #require} already. */
    static void takeOver(Connection store, String catalog) throws SQLException {
        Sql.update(store, "LOCK TABLE owner");
        Sql.update(store, "UPDATE owner SET catalog = ?", catalog);
    }

    /** Fails unless the catalog owns the store, which it then does to the end of the transaction. */
    static boolean require(Connection store, String catalog) throws SQLException {
        if (Sql.numbers(store, "SELECT 1 FROM owner WHERE catalog = ?", catalog).isEmpty()) {
            throw new SQLException("it is attached to another copy of store 0, so this one may only read it."
                    + " If this copy replaces the other for good, run rasql store attach with the store's URL.");
        }
        return true;
    }
}

package io.tilefuse.storage.jdbc;

import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.catalog.CollectionEntry;
import io.tilefuse.storage.catalog.NamedTypes;
import io.tilefuse.storage.catalog.TypeEntry;
import io.tilefuse.storage.catalog.TypeFormat;
import io.tilefuse.storage.entry.TreeRoot;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A catalog as rows. */
final class CatalogTables {
    private CatalogTables() {}

    static Catalog read(Connection connection) throws SQLException {
        SortedMap<String, TypeEntry> types = new TreeMap<>();
        Sql.query(
                        connection,
                        row -> TypeFormat.read(row.getString(1), row.getBytes(2)),
                        "SELECT name, definition FROM types")
                .forEach(type -> types.put(type.name(), type));
        SortedMap<String, CollectionEntry> collections = new TreeMap<>();
        Sql.query(
                        connection,
                        CatalogTables::collection,
                        "SELECT id, name, set_type, root_page, arrays FROM collections")
                .forEach(collection -> collections.put(collection.name(), collection));
        SortedMap<String, String> registry = new TreeMap<>();
        Sql.query(
                        connection,
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        "SELECT name, content FROM registry")
                .forEach(entry -> registry.put(entry.getKey(), entry.getValue()));
        return Sql.query(
                        connection,
                        row -> new Catalog(
                                row.getLong(1), row.getLong(2), new NamedTypes(types), collections, registry),
                        "SELECT version, next_oid FROM head")
                .get(0);
    }

    private static CollectionEntry collection(ResultSet row) throws SQLException {
        return new CollectionEntry(
                row.getLong(1), row.getString(2), row.getString(3), new TreeRoot(row.getLong(4), row.getLong(5)));
    }

    static void create(Connection connection, Catalog first) throws SQLException {
        Sql.update(connection, "INSERT INTO head VALUES (0, 0)");
        replace(
                connection,
                new Catalog(0, 0, new NamedTypes(new TreeMap<>()), new TreeMap<>(), new TreeMap<>()),
                first);
    }

    /** Writes the rows that differ, provided that the stored catalog is still the old one. */
    static void replace(Connection connection, Catalog old, Catalog next) throws SQLException {
        String advance = "UPDATE head SET version = ?, next_oid = ? WHERE version = ?";
        if (Sql.update(connection, advance, next.version(), next.nextOid(), old.version()) != 1) {
            throw new SQLException(
                    "the database is no longer at version " + old.version() + ". Nothing was changed. Run it again.");
        }
        for (TypeEntry type : onlyIn(old.types().byName(), next.types().byName())) {
            Sql.update(connection, "DELETE FROM types WHERE name = ?", type.name());
        }
        for (TypeEntry type : onlyIn(next.types().byName(), old.types().byName())) {
            Sql.update(connection, "INSERT INTO types VALUES (?, ?)", type.name(), TypeFormat.write(type));
        }
        for (CollectionEntry collection : onlyIn(old.collections(), next.collections())) {
            Sql.update(connection, "DELETE FROM collections WHERE id = ?", collection.id());
        }
        for (CollectionEntry collection : onlyIn(next.collections(), old.collections())) {
            Sql.update(
                    connection,
                    "INSERT INTO collections VALUES (?, ?, ?, ?, ?)",
                    collection.id(),
                    collection.name(),
                    collection.setType(),
                    collection.arrays().page(),
                    collection.arrays().size());
        }
        for (Map.Entry<String, String> entry : old.registry().entrySet()) {
            if (!entry.getValue().equals(next.registry().get(entry.getKey()))) {
                Sql.update(connection, "DELETE FROM registry WHERE name = ?", entry.getKey());
            }
        }
        for (Map.Entry<String, String> entry : next.registry().entrySet()) {
            if (!entry.getValue().equals(old.registry().get(entry.getKey()))) {
                Sql.update(connection, "INSERT INTO registry VALUES (?, ?)", entry.getKey(), entry.getValue());
            }
        }
    }

    private static <T> List<T> onlyIn(Map<String, T> these, Map<String, T> those) {
        return these.entrySet().stream()
                .filter(entry -> !entry.getValue().equals(those.get(entry.getKey())))
                .map(Map.Entry::getValue)
                .toList();
    }
}

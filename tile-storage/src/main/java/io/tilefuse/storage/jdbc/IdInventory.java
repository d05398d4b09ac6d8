package io.tilefuse.storage.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;

/**
 * The ids that had been handed out at one moment, and which of them were garbage or leased. All the others that have a
 * row belong to the version that was then the latest, whatever has been written since.
 */
public final class IdInventory {
    private static final int ROWS_PER_QUERY = 1 << 14;

    private record Table(Backend store, String name) {}

    private final List<Table> tables = new ArrayList<>();
    private final long nextId;
    private final NavigableMap<Long, IdRange> garbage = new TreeMap<>();

    /** Fails if a store is down, which would otherwise pass for damage to each of its tiles. */
    IdInventory(Stores stores) {
        Backend catalog = stores.catalog();
        // In this order, since a lease moves the counter and is listed in one transaction.
        nextId = catalog.read(() -> "read the next id", sql -> Sql.numbers(sql, "SELECT next_id FROM ids"))
                .get(0);
        catalog.read(
                        () -> "list the garbage",
                        sql -> Sql.query(sql, GarbageTable::range, "SELECT first_id, last_id FROM garbage"))
                .forEach(range -> garbage.put(range.first(), range));
        tables.add(new Table(catalog, "pages"));
        for (Backend store : stores.all()) {
            store.read(() -> "list the tiles", sql -> Sql.numbers(sql, "SELECT 1"));
            tables.add(new Table(store, "tiles"));
        }
    }

    public boolean isGarbage(long id) {
        Map.Entry<Long, IdRange> below = garbage.floorEntry(id);
        return below != null && below.getValue().contains(id);
    }

    /** Counts the tiles and pages whose ids had been handed out, and pass a test. */
    public long countRows(LongPredicate test) {
        return visit(test, (table, id) -> {});
    }

    /** The ids of the rows that {@link #countRows} counts. */
    public List<IdRange> ranges(LongPredicate test) {
        LongStream.Builder ids = LongStream.builder();
        visit(test, (table, id) -> ids.add(id));
        return IdRange.covering(ids.build());
    }

    /** Deletes the rows that {@link #countRows} counts. */
    public void deleteRows(LongPredicate test) {
        visit(
                test,
                (table, id) -> table.store()
                        .write(
                                "delete a lost row",
                                sql -> Sql.update(sql, "DELETE FROM " + table.name() + " WHERE id = ?", id)));
    }

    private long visit(LongPredicate test, ObjLongConsumer<Table> visitor) {
        long count = 0;
        for (Table table : tables) {
            for (List<Long> ids = idsAfter(table, 0); !ids.isEmpty(); ids = idsAfter(table, ids.get(ids.size() - 1))) {
                List<Long> passing = ids.stream().filter(test::test).toList();
                passing.forEach(id -> visitor.accept(table, id));
                count += passing.size();
            }
        }
        return count;
    }

    private List<Long> idsAfter(Table table, long id) {
        String select =
                "SELECT id FROM " + table.name() + " WHERE id > ? AND id < ? ORDER BY id FETCH FIRST ? ROWS ONLY";
        return table.store()
                .read(() -> "list the " + table.name(), sql -> Sql.numbers(sql, select, id, nextId, ROWS_PER_QUERY));
    }
}

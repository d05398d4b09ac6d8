package io.tilefuse.storage.jdbc;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/**
 * The ids that had been handed out at one moment, and which of them were garbage or leased. All the others that have a
 * row belong to the version that was then the latest, whatever has been written since.
 */
public final class Inventory {
    private static final int ROWS_PER_QUERY = 1 << 14;

    private final Connections connections;
    private final long nextId;
    private final NavigableMap<Long, IdRange> garbage = new TreeMap<>();

    Inventory(Connections connections) {
        this.connections = connections;
        // In this order, since a lease moves the counter and is listed in one transaction.
        nextId = connections
                .read(() -> "read the next id", sql -> Sql.numbers(sql, "SELECT next_id FROM ids"))
                .get(0);
        connections
                .read(
                        () -> "list the garbage",
                        sql -> Sql.query(sql, GarbageTable::range, "SELECT first_id, last_id FROM garbage"))
                .forEach(range -> garbage.put(range.first(), range));
    }

    public boolean isGarbage(long id) {
        Map.Entry<Long, IdRange> below = garbage.floorEntry(id);
        return below != null && below.getValue().contains(id);
    }

    /** Counts the tiles and pages whose ids had been handed out, and pass a test. */
    public long countRows(LongPredicate test) {
        long count = 0;
        for (String table : List.of("pages", "tiles")) {
            for (List<Long> ids = idsAfter(table, 0); !ids.isEmpty(); ids = idsAfter(table, ids.get(ids.size() - 1))) {
                count += ids.stream().filter(test::test).count();
            }
        }
        return count;
    }

    private List<Long> idsAfter(String table, long id) {
        String select = "SELECT id FROM " + table + " WHERE id > ? AND id < ? ORDER BY id FETCH FIRST ? ROWS ONLY";
        return connections.read(() -> "list the " + table, sql -> Sql.numbers(sql, select, id, nextId, ROWS_PER_QUERY));
    }
}

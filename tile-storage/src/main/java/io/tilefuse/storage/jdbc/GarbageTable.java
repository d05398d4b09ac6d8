package io.tilefuse.storage.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/** The ranges of ids that the latest version does not use, each with the first version that does without it. */
public final class GarbageTable {
    /** The version of ids that a change may yet publish. No reader ever gets that far. */
    static final long LEASED = Long.MAX_VALUE;

    /** The version of ids that no version has had. */
    private static final long ABANDONED = 0;

    private static final int RANGES_PER_BATCH = 1024;

    private record Lease(IdRange ids, long process) {}

    private final Stores stores;
    private final Peers peers;

    /**
     * Leases whose transactions ended without publishing, and whether each is to be listed again if it is gone. They wait
     * here, since the disk may be full just now.
     */
    private final Map<IdRange, Boolean> abandoned = new ConcurrentHashMap<>();

    GarbageTable(Stores stores, Peers peers) {
        this.stores = stores;
        this.peers = peers;
    }

    void add(Connection connection, IdRange range, long sinceVersion) throws SQLException {
        String insert = "INSERT INTO garbage VALUES (?, ?, ?, ?)";
        Sql.update(connection, insert, range.first(), range.last(), sinceVersion, peers.self());
    }

    private static void remove(Connection connection, IdRange range) throws SQLException {
        Sql.update(connection, "DELETE FROM garbage WHERE first_id = ?", range.first());
    }

    /** Fails if the lease has become due, since its rows may then have been deleted. */
    static void endLease(Connection connection, IdRange lease) throws SQLException {
        String delete = "DELETE FROM garbage WHERE first_id = ? AND since_version = ?";
        if (Sql.update(connection, delete, lease.first(), LEASED) != 1) {
            throw new SQLException("this process was out of touch for so long that the others gave up its transaction."
                    + " Nothing was changed. Run it again.");
        }
    }

    /**
     * @param listAgain for leases that were surely not published. Another process may have cleared one while its owner
     *     went on writing.
     */
    void abandon(List<IdRange> leases, boolean listAgain) {
        leases.forEach(lease -> abandoned.merge(lease, listAgain, Boolean::logicalOr));
    }

    /** Lists rows that no version has, and that are not listed yet. */
    public void adopt(List<IdRange> ranges) {
        stores.catalog().write("list garbage", sql -> {
            for (IdRange range : ranges) {
                add(sql, range, ABANDONED);
            }
            return true;
        });
    }

    /** Ends the leases of processes that are gone. Tells whether there is any garbage. */
    public boolean adoptLeftovers() {
        List<Lease> leases = stores.catalog()
                .read(
                        () -> "look for garbage",
                        sql -> Sql.query(
                                sql,
                                row -> new Lease(range(row), row.getLong(3)),
                                "SELECT first_id, last_id, process FROM garbage WHERE since_version = ?",
                                LEASED));
        Set<Long> alive = peers.alive(); // after the leases, or a newcomer's could pass for a leftover
        abandon(
                leases.stream()
                        .filter(lease -> !alive.contains(lease.process()))
                        .map(Lease::ids)
                        .toList(),
                false);
        return !abandoned.isEmpty() || !due(LEASED - 1, 1).isEmpty();
    }

    static IdRange range(ResultSet row) throws SQLException {
        return new IdRange(row.getLong(1), row.getLong(2));
    }

    private List<IdRange> due(long oldestReadable, int most) {
        String select = "SELECT first_id, last_id FROM garbage WHERE since_version <= ? FETCH FIRST ? ROWS ONLY";
        return stores.catalog()
                .read(
                        () -> "look for garbage",
                        sql -> Sql.query(sql, GarbageTable::range, select, oldestReadable, most));
    }

    private void makeAbandonedDue() {
        Map<IdRange, Boolean> leases = Map.copyOf(abandoned);
        String update = "UPDATE garbage SET since_version = ? WHERE first_id = ? AND since_version = ?";
        Backend catalog = stores.catalog();
        catalog.write("give up a transaction", sql -> {
            for (Map.Entry<IdRange, Boolean> lease : leases.entrySet()) {
                if (lease.getValue()) {
                    remove(sql, lease.getKey());
                    add(sql, lease.getKey(), ABANDONED);
                } else {
                    Sql.update(sql, update, ABANDONED, lease.getKey().first(), LEASED);
                }
            }
            return true;
        });
        catalog.sync();
        leases.forEach(abandoned::remove);
    }

    /**
     * Deletes some of what no version from the given one on has, naming each id. Tells whether there was any. A range
     * stays listed until every store has been cleared of it.
     */
    public boolean deleteBatch(long oldestReadable, LongConsumer deletedTile, LongConsumer deletedPage) {
        if (!abandoned.isEmpty()) {
            makeAbandonedDue();
        }
        // In the order of the ids, so that two processes that collect at once do not deadlock.
        List<IdRange> ranges = due(oldestReadable, RANGES_PER_BATCH).stream()
                .sorted(Comparator.comparingLong(IdRange::first))
                .toList();
        if (ranges.isEmpty()) {
            return false;
        }
        stores.reload();
        List<IdRange> cleared = clearOtherStores(ranges, deletedTile);
        Backend catalog = stores.catalog();
        catalog.write("delete garbage", sql -> {
            DeleteBatch batch = new DeleteBatch(sql);
            for (IdRange range : cleared) {
                if (!batch.clear("pages", range, deletedPage) || !batch.clear("tiles", range, deletedTile)) {
                    break;
                }
                remove(sql, range);
            }
            return true;
        });
        stores.all().forEach(Backend::reclaim);
        return true;
    }

    /** Gives the first few of the ranges, in which no store but the catalog's has a tile now. */
    private List<IdRange> clearOtherStores(List<IdRange> ranges, LongConsumer deleted) {
        List<IdRange> cleared = ranges;
        for (Backend store : stores.all().stream().skip(1).toList()) {
            List<IdRange> wanted = cleared;
            cleared = store.write("delete garbage", sql -> {
                DeleteBatch batch = new DeleteBatch(sql);
                int done = 0;
                while (done < wanted.size() && batch.clear("tiles", wanted.get(done), deleted)) {
                    done++;
                }
                return wanted.subList(0, done);
            });
        }
        return cleared;
    }
}

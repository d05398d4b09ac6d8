package io.tilefuse.storage.h2;

import io.tilefuse.storage.jdbc.Schema;
import io.tilefuse.storage.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import org.h2.engine.Database;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.db.MVPrimaryIndex;
import org.h2.result.SearchRow;
import org.h2.value.VersionedValue;

/**
 * Makes each table whole in a file that H2 captured amid a commit. A row there can have an old and a new value but no
 * entry in the undo log, so that H2's recovery passes it by. Each connection then sees the one or the other, by chance.
 * An index can disagree with its table, too.
 */
final class TornTables {
    private static final int ROOT_PAGE_COLUMN = 3;

    private TornTables() {}

    /** Nobody else may use the database meanwhile. */
    static boolean settle(Connection sql) throws SQLException {
        Database engine = H2Instance.engineOf(sql).orElseThrow();
        for (String table : List.of("PAGES", "TILES", "HEAD", "IDS", "TYPES", "REGISTRY")) {
            settle(rowsOf(engine, table), old -> true);
        }
        MVMap<Long, ?> pages = rowsOf(engine, "PAGES");
        settle(rowsOf(engine, "COLLECTIONS"), old -> {
            long root = old.getValue(ROOT_PAGE_COLUMN).getLong();
            return root == 0 || pages.containsKey(root);
        });
        Sql.update(sql, "DROP TABLE IF EXISTS sweeps");
        Schema.rebuildCatalog(sql);
        return true;
    }

    /** The new value was never acknowledged, so the old one is kept if there is one that can still be used. */
    @SuppressWarnings("unchecked") // A row that is committed stands for itself.
    private static void settle(MVMap<Long, VersionedValue<SearchRow>> rows, Predicate<SearchRow> usable) {
        rows.forEach((key, row) -> {
            if (row.getOperationId() != 0) {
                SearchRow old = row.getCommittedValue();
                SearchRow kept = old != null && (row.getCurrentValue() == null || usable.test(old))
                        ? old
                        : row.getCurrentValue();
                if (kept == null) {
                    rows.remove(key);
                } else {
                    rows.put(key, (VersionedValue<SearchRow>) (Object) kept);
                }
            }
        });
    }

    private static MVMap<Long, VersionedValue<SearchRow>> rowsOf(Database engine, String table) {
        return ((MVPrimaryIndex)
                        engine.getMainSchema().findTableOrView(null, table).getScanIndex(engine.getSystemSession()))
                .getMVMap();
    }
}

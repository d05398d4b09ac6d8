package io.tilefuse.storage.postgres;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.jdbc.Peers;
import io.tilefuse.storage.jdbc.Sql;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;

/** The processes that share a catalog, each as a row of the table {@code processes}. All times are the catalog's own. */
final class PostgresPeers implements Peers {
    /** Stands for the last version that a process published, once its row has been lost. */
    private static final long UNKNOWN = -1;

    private final Pool catalog;
    private final CommitTurn turn;
    private final long self = new SecureRandom().nextLong();
    private volatile boolean joined;
    private volatile long lastReport;

    PostgresPeers(Pool catalog) {
        this.catalog = catalog;
        turn = new CommitTurn(catalog);
    }

    static void createTables(Connection sql) throws SQLException {
        Sql.update(sql, """
                CREATE TABLE processes (
                    id BIGINT PRIMARY KEY, oldest_version BIGINT NOT NULL, published_version BIGINT NOT NULL,
                    seen TIMESTAMPTZ NOT NULL)""");
        Sql.update(sql, "CREATE TABLE oids AS SELECT CAST(0 AS BIGINT) AS next_oid");
        CommitTurn.createTable(sql);
    }

    @Override
    public long self() {
        return self;
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public void report(long oldestReadable) {
        String upsert = """
                INSERT INTO processes VALUES (?, ?, ?, now())
                ON CONFLICT (id) DO UPDATE SET oldest_version = excluded.oldest_version, seen = excluded.seen""";
        long now = System.nanoTime();
        catalog.write("use the database", sql -> Sql.update(sql, upsert, self, oldestReadable, joined ? UNKNOWN : 0));
        lastReport = now;
        joined = true;
        turn.keepAlive();
    }

    @Override
    public boolean isReportOverdue() {
        return System.nanoTime() - lastReport > Timeouts.SILENCE.toNanos() / 2;
    }

    /** Nobody could report while the catalog was down, so silence counts only from its start. */
    @Override
    public Set<Long> alive() {
        String giveUp = """
                DELETE FROM processes WHERE id IN (
                    SELECT id FROM processes
                    WHERE GREATEST(seen, pg_postmaster_start_time()) < now() - ? * INTERVAL '1 second'
                    FOR UPDATE SKIP LOCKED)""";
        return catalog.write("list the processes", sql -> {
            Sql.update(sql, giveUp, Timeouts.SILENCE.toSeconds());
            return Set.copyOf(Sql.numbers(sql, "SELECT id FROM processes"));
        });
    }

    @Override
    public long oldestReadable() {
        String select = "SELECT COALESCE(MIN(oldest_version), ?) FROM processes WHERE id <> ?";
        return catalog.read(() -> "list the processes", sql -> Sql.numbers(sql, select, Long.MAX_VALUE, self))
                .get(0);
    }

    @Override
    public void takeTurn() {
        turn.take();
    }

    @Override
    public void endTurn() {
        turn.end();
    }

    /** The row is made anew if it was lost, or a commit whose answer is lost too could pass for one that failed. */
    @Override
    public void notePublished(Connection connection, long version) throws SQLException {
        String upsert = """
                INSERT INTO processes VALUES (?, 0, ?, now())
                ON CONFLICT (id) DO UPDATE SET published_version = excluded.published_version""";
        Sql.update(connection, upsert, self, version);
    }

    /** The lock waits for a commit that is still under way. */
    @Override
    public long lastPublished() {
        String select = "SELECT published_version FROM processes WHERE id = ? AND published_version <> ? FOR UPDATE";
        return catalog.read(() -> "confirm a commit", sql -> Sql.numbers(sql, select, self, UNKNOWN)).stream()
                .findFirst()
                .orElseThrow(() -> new StorageException("the catalog has lost track of this process"));
    }

    @Override
    public long takeOid(long least) {
        String update = "UPDATE oids SET next_oid = GREATEST(next_oid, ?) + ? RETURNING next_oid";
        return catalog.write("take an OID", sql -> Sql.numbers(sql, update, least, Catalog.OID_STEP))
                        .get(0)
                - Catalog.OID_STEP;
    }

    @Override
    public void giveBack(long oid) {
        attempt("give back an OID", "UPDATE oids SET next_oid = ? WHERE next_oid = ?", oid, oid + Catalog.OID_STEP);
    }

    @Override
    public void close() {
        attempt("leave the database", "DELETE FROM processes WHERE id = ?", self);
    }

    /** For tidying up. A gap in the OIDs does no harm, and a row that stays is given up in time. */
    private void attempt(String action, String update, Object... values) {
        try {
            catalog.write(action, sql -> Sql.update(sql, update, values));
        } catch (StorageException failure) {
            System.getLogger(PostgresPeers.class.getName()).log(System.Logger.Level.DEBUG, failure.getMessage());
        }
    }
}

package io.tilefuse.storage.postgres;

import io.tilefuse.model.StopSignal;
import io.tilefuse.storage.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The turn to commit, as a lock on the empty table {@code turn}. PostgreSQL takes it away from a process that dies, loses
 * its connection or falls silent. One thread at a time may ask for it.
 */
final class CommitTurn {
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    private final Pool catalog;
    private @Nullable Connection holder;

    CommitTurn(Pool catalog) {
        this.catalog = catalog;
    }

    static void createTable(Connection sql) throws SQLException {
        Sql.update(sql, "CREATE TABLE turn ()");
    }

    /** Waits in several attempts, because a long silence would look like a catalog that is down. */
    void take() {
        try {
            while (!tryToTake(catalog.takeToWrite())) {
                StopSignal.check();
            }
        } catch (SQLException failure) {
            throw catalog.failure("wait for the turn to commit", failure);
        }
    }

    private boolean tryToTake(Connection sql) throws SQLException {
        try {
            Sql.update(sql, "SET LOCAL lock_timeout = " + Timeouts.ATTEMPT.toMillis());
            Sql.update(sql, "LOCK TABLE turn IN EXCLUSIVE MODE");
        } catch (SQLException failure) {
            catalog.giveBack(sql);
            if (LOCK_NOT_AVAILABLE.equals(failure.getSQLState())) {
                return false;
            }
            throw failure;
        }
        synchronized (this) {
            holder = sql;
        }
        return true;
    }

    /** Shows PostgreSQL that a long turn, such as a restore's, is still in use. */
    synchronized void keepAlive() {
        try {
            if (holder != null) {
                Sql.numbers(holder, "SELECT 1");
            }
        } catch (SQLException lost) {
            end();
        }
    }

    synchronized void end() {
        if (holder != null) {
            catalog.giveBack(holder);
            holder = null;
        }
    }
}

package io.tilefuse.api;

import io.tilefuse.model.PublicApi;
import io.tilefuse.model.RasqlException;

/**
 * A line of statements, for one thread at a time. Each commits by itself, unless the statement {@code begin} has opened
 * a transaction. That reads one snapshot and its own writes, and lasts until {@code commit} or {@code rollback}.
 */
@PublicApi
public interface Session extends AutoCloseable {
    /**
     * Runs a statement. One that fails has changed nothing.
     *
     * @throws RasqlException if the statement or its data are wrong
     */
    Result execute(Request request);

    default Result execute(String statement) {
        return execute(Request.of(statement));
    }

    boolean inTransaction();

    /** Rolls back a transaction that is still open. */
    @Override
    void close();
}

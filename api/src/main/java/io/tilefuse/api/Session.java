package io.tilefuse.api;

import io.tilefuse.api.support.PublicApi;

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

    /** Runs a statement with the arguments that {@link Request#of} takes. */
    default Result execute(String statement, Object... arguments) {
        return execute(Request.of(statement, arguments));
    }

    /** Opens a transaction. */
    default void begin() {
        execute("begin").close();
    }

    /**
     * Makes the open transaction's writes durable and visible. It has ended even if this fails.
     *
     * @throws RasqlException with the number {@link RasqlException#CONFLICT} if it lost to another: run it again
     */
    default void commit() {
        execute("commit").close();
    }

    /** Ends the open transaction, and discards its writes. */
    default void rollback() {
        execute("rollback").close();
    }

    /** True from {@code begin} to {@code commit} or {@code rollback}, even if the transaction has timed out. */
    boolean inTransaction();

    /** Rolls back a transaction that is still open. */
    @Override
    void close();
}

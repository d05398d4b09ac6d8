package io.tilefuse.engine.session;

import io.tilefuse.storage.Claim;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import java.util.function.Function;

/** Where a statement reads and writes: in a session's open transaction, or in one of its own. */
public interface Scope {
    Snapshot snapshot();

    /** Throws if the only statements that can run are those that end the transaction. */
    default void requireUsable() {}

    /**
     * Does some writes as one change. Either all of it happens or none. The work may be run more than once.
     *
     * @param checkpoint is run now and then while the work waits for its turn, and may throw
     */
    <T> T write(Claim claim, Runnable checkpoint, Function<Change, T> work);

    void begin();

    void commit();

    void rollback();
}

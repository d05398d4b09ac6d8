package io.tilefuse.engine.session;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.storage.Claim;
import io.tilefuse.storage.Store;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import java.util.function.Function;

/** The scope of statements that come with no session. Each commits by itself. */
public record AutoCommitScope(Store store) implements Scope {
    @Override
    public Snapshot snapshot() {
        return store.snapshot();
    }

    @Override
    public <T> T write(Claim claim, Runnable checkpoint, Function<Change, T> work) {
        return store.write(claim, checkpoint, work);
    }

    @Override
    public void begin() {
        throw ErrorCode.TRANSACTION_STATE
                .error("a transaction needs a session, and this statement stands alone")
                .advise("Send all of its statements through one shell, connection or Database.session().");
    }

    @Override
    public void commit() {}

    @Override
    public void rollback() {}
}

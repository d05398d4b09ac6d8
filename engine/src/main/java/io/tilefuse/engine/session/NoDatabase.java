package io.tilefuse.engine.session;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.storage.Claim;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.snapshot.EmptySnapshot;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The scope of statements that have only files to read. A transaction has nothing to hold, and exists in name only. */
public final class NoDatabase implements Scope {
    private static final Snapshot EMPTY = new EmptySnapshot();

    private volatile boolean inTransaction;

    public static RasqlException error() {
        return ErrorCode.NO_DATABASE
                .error("no database is open, so files can be queried but nothing can be stored")
                .advise("Open one by its folder, or export the result to a file.");
    }

    /** A session whose statements run in this scope. */
    public Session session(BiFunction<Request, Scope, Result> executor) {
        return new Session() {
            @Override
            public Result execute(Request request) {
                return executor.apply(request, NoDatabase.this);
            }

            @Override
            public boolean inTransaction() {
                return inTransaction;
            }

            @Override
            public void close() {
                inTransaction = false;
            }
        };
    }

    @Override
    public Snapshot snapshot() {
        return EMPTY;
    }

    @Override
    public <T> T write(Claim claim, Runnable checkpoint, Function<Change, T> work) {
        throw error();
    }

    @Override
    public void begin() {
        inTransaction = true;
    }

    @Override
    public void commit() {
        inTransaction = false;
    }

    @Override
    public void rollback() {
        inTransaction = false;
    }
}

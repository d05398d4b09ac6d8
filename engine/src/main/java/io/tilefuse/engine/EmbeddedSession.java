package io.tilefuse.engine;

import io.tilefuse.api.Element;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import java.util.concurrent.atomic.AtomicBoolean;

/** A session on a database in this process. */
final class EmbeddedSession implements Session {
    private final Database database;
    private final SessionScope scope;

    EmbeddedSession(Database database, SessionScope scope) {
        this.database = database;
        this.scope = scope;
    }

    /** Synchronized, since a server's client may send two statements of one transaction at once. */
    @Override
    public synchronized Result execute(Request request) {
        scope.enter();
        boolean beingRead = false;
        try {
            Result result = database.execute(request, scope);
            beingRead = result.kind() == Result.Kind.RETRIEVAL;
            return beingRead ? new Reading(result) : result;
        } finally {
            if (!beingRead) {
                scope.leave();
            }
        }
    }

    @Override
    public boolean inTransaction() {
        return scope.inTransaction();
    }

    @Override
    public void close() {
        scope.close();
    }

    /** A result that keeps its transaction from being idle. */
    private final class Reading implements Result {
        private final Result result;
        private final AtomicBoolean closed = new AtomicBoolean();

        Reading(Result result) {
            this.result = result;
        }

        @Override
        public Result.Kind kind() {
            return result.kind();
        }

        @Override
        public int size() {
            return result.size();
        }

        @Override
        public Element get(int n) {
            return result.get(n);
        }

        @Override
        public void close() {
            result.close();
            if (!closed.getAndSet(true)) {
                scope.leave();
            }
        }
    }
}

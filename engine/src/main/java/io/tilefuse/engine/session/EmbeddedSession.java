package io.tilefuse.engine.session;

import io.tilefuse.api.Element;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;

/** A session on a database in this process. */
public final class EmbeddedSession implements Session {
    private final BiFunction<Request, Scope, Result> executor;
    private final SessionScope scope;

    public EmbeddedSession(BiFunction<Request, Scope, Result> executor, SessionScope scope) {
        this.executor = executor;
        this.scope = scope;
    }

    /** Synchronized, since a server's client may send two statements of one transaction at once. */
    @Override
    public synchronized Result execute(Request request) {
        scope.enter();
        boolean beingRead = false;
        try {
            Result result = executor.apply(request, scope);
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

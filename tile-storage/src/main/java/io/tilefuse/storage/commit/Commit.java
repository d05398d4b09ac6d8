package io.tilefuse.storage.commit;

import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.jdbc.Staging;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** One transaction's wish to be published. Whichever thread stores it, its own learns the outcome. */
public final class Commit {
    private final Staging staging;
    private final UnaryOperator<Catalog> rebase;
    private final CompletableFuture<Optional<Throwable>> failure = new CompletableFuture<>();

    /** @param rebase lays the transaction's work onto a catalog, or throws if they conflict */
    public Commit(Staging staging, UnaryOperator<Catalog> rebase) {
        this.staging = staging;
        this.rebase = rebase;
    }

    public Staging staging() {
        return staging;
    }

    Catalog after(Catalog head) {
        return rebase.apply(head).asNextVersion();
    }

    void succeed() {
        staging.published();
        failure.complete(Optional.empty());
    }

    void fail(Throwable reason) {
        failure.complete(Optional.of(reason));
    }

    boolean hasEnded() {
        return failure.isDone();
    }

    public void throwIfFailed() {
        failure.join().ifPresent(reason -> {
            if (reason instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) reason;
        });
    }
}

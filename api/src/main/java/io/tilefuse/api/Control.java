package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleSupplier;

/** Lets other threads watch one request and stop it. It covers the statement and the reading of its result. */
@PublicApi
public final class Control {
    private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
    private volatile DoubleSupplier progress = () -> 0;

    /** Stops the work soon, with an error. A write that has not yet committed changes nothing. */
    public void cancel() {
        cancelled.complete(true);
    }

    /** Whether {@link #cancel} has been called. */
    public boolean isCancelled() {
        return cancelled.isDone();
    }

    /** Has the action run when the request is cancelled, or now if it has been. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for the action.
    @Internal
    public void onCancel(Runnable action) {
        cancelled.thenRun(action);
    }

    /** An estimate of the share of the work that is done, from 0 to 1. */
    public double progress() {
        return progress.getAsDouble();
    }

    /** For whoever runs the request: says where {@link #progress} comes from. */
    @Internal
    public void reportFrom(DoubleSupplier source) {
        progress = source;
    }
}

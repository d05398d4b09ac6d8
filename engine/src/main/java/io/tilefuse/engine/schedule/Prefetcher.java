package io.tilefuse.engine.schedule;

import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Items that are each made, on a spare thread, while the one before is being used. */
public final class Prefetcher<T> implements Iterator<T> {
    private final Iterator<T> items;
    private final UnaryOperator<T> finish;
    private final Workers workers;
    private @Nullable CompletableFuture<T> coming;

    /** @param finish is applied to each item by the thread that takes it */
    public Prefetcher(Iterator<T> items, UnaryOperator<T> finish, Workers workers) {
        this.items = items;
        this.finish = finish;
        this.workers = workers;
    }

    @Override
    public boolean hasNext() {
        return coming != null || items.hasNext();
    }

    @Override
    public T next() {
        T item = coming == null ? items.next() : workers.ticket().await(coming);
        coming = items.hasNext()
                ? CompletableFuture.supplyAsync(items::next, workers.pool().spares())
                : null;
        return finish.apply(item);
    }

    /** Does something once nothing is being made: at once, or else on the thread that is making it. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to take the item, or its failure.
    public void whenIdle(Runnable action) {
        if (coming == null) {
            action.run();
        } else {
            coming.whenComplete((item, failure) -> action.run());
        }
    }

    /** Whether nothing is being made just now. */
    public boolean isIdle() {
        return coming == null || coming.isDone();
    }
}

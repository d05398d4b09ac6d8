package io.tilefuse.engine.schedule;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * Items that are made on spare threads, ahead of their use. There are never more than two: asking for one says that the
 * one before is done with, so the one after can be begun.
 *
 * <p>Where items may overlap, that is done at once, and not only when the one asked for is ready. Threads that run out
 * of its tasks then go on to those of the next, and none waits for another.
 */
public final class Prefetcher<T> implements Iterator<T> {
    /**
     * Things that are made by their numbers, each once.
     *
     * @param mayOverlap whether one may be begun before the one before is ready
     */
    public record Items<T>(int count, IntFunction<T> maker, boolean mayOverlap) {}

    private final Items<T> items;
    private final UnaryOperator<T> finish;
    private final Workers workers;
    private int taken;

    /** The items that have been begun and not taken, in order. One that has failed stays. */
    private final Deque<CompletableFuture<T>> coming = new ArrayDeque<>();

    /** @param finish is applied to each item by the thread that takes it */
    public Prefetcher(Items<T> items, UnaryOperator<T> finish, Workers workers) {
        this.items = items;
        this.finish = finish;
        this.workers = workers;
    }

    @Override
    public boolean hasNext() {
        return taken < items.count;
    }

    /** The first item is made by this thread, with nothing beside it, so that it comes soon. */
    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        if (coming.size() == 1 && items.mayOverlap && workers.threads() > 1) {
            beginAnother();
        }
        T item = coming.isEmpty() ? items.maker.apply(taken) : workers.ticket().await(coming.getFirst());
        coming.pollFirst();
        taken++;
        if (coming.isEmpty()) {
            beginAnother();
        }
        return finish.apply(item);
    }

    private void beginAnother() {
        int number = taken + coming.size();
        if (number < items.count) {
            coming.addLast(CompletableFuture.supplyAsync(
                    () -> items.maker.apply(number), workers.pool().spares()));
        }
    }

    /** Does something once nothing is being made: at once, or else on the thread that is making the last. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to take the items, or their failures.
    public void whenIdle(Runnable action) {
        if (isIdle()) {
            action.run();
        } else {
            CompletableFuture.allOf(coming.toArray(CompletableFuture<?>[]::new))
                    .whenComplete((none, failure) -> action.run());
        }
    }

    /** Whether nothing is being made just now. */
    public boolean isIdle() {
        return coming.stream().allMatch(CompletableFuture::isDone);
    }
}

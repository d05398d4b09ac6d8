package io.tilefuse.engine.run;

import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/**
 * The threads that tasks run on. There is one for each processor, and the thread that asks is one of them, so a job of
 * one task never leaves it. Spare threads join only where work waits: for storage, or for a result to be sent.
 */
public final class Workers implements AutoCloseable {
    private final int threads;
    private final ExecutorService helpers;
    private final ExecutorService spares = Executors.newCachedThreadPool(Workers::daemon);

    public Workers(int threads) {
        this.threads = threads;
        this.helpers = Executors.newFixedThreadPool(Math.max(1, threads - 1), Workers::daemon);
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "tilefuse-worker");
        thread.setDaemon(true);
        return thread;
    }

    public int threads() {
        return threads;
    }

    /**
     * Runs the tasks numbered from 0, each thread taking the next when it is free. After a failure no more are
     * started, and once none is running the failure of the lowest-numbered task is thrown.
     */
    public void forEach(int tasks, IntConsumer task) {
        Job job = new Job(tasks, task, spares);
        for (int n = 1; n < Math.min(threads, tasks); n++) {
            helpers.execute(job::work);
        }
        job.work();
        job.finish();
    }

    /** Items numbered from 0, each made while the one before it is being used. */
    <T> Iterator<T> ahead(long count, LongFunction<T> make) {
        return new Iterator<>() {
            private long taken;
            private Supplier<T> coming = () -> make.apply(0);

            @Override
            public boolean hasNext() {
                return taken < count;
            }

            @Override
            public T next() {
                T item = coming.get();
                long following = ++taken;
                if (following < count) {
                    CompletableFuture<T> started = CompletableFuture.supplyAsync(() -> make.apply(following), spares);
                    coming = () -> await(started);
                }
                return item;
            }
        };
    }

    /** The result of work on another thread, or its failure as it was thrown there. */
    public static <T> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException wrapped) {
            throw Job.unchecked(Objects.requireNonNullElse(wrapped.getCause(), wrapped));
        }
    }

    @Override
    public void close() {
        helpers.shutdown();
        spares.shutdown();
    }
}

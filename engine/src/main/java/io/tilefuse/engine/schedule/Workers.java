package io.tilefuse.engine.schedule;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.StopSignal;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** The threads, as they work for one statement: they take its turns and heed its stop signal. */
public record Workers(WorkerPool pool, Ticket ticket) {
    private static final long LOOK_MILLIS = 20;

    public int threads() {
        return pool.count();
    }

    /**
     * Runs the tasks numbered from 0, each thread taking the next when it is free. After a failure no more are
     * started, and once none is running the failure of the lowest-numbered task is thrown.
     */
    public void forEach(int tasks, IntConsumer task) {
        TaskBatch batch = new TaskBatch(tasks, task, this);
        pool.share(batch::work, tasks);
        batch.finish();
    }

    /** Starts work that mostly waits. It takes no turn, and heeds the statement's stop signal. */
    @SuppressWarnings("try") // The attachment works by being open.
    public <T> CompletableFuture<T> onSpareThread(Supplier<T> work) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (StopSignal.Attachment signal = ticket.attach()) {
                        return work.get();
                    }
                },
                pool.spares());
    }

    /** The result of work on another thread, or its failure as it was thrown there. */
    public static <T> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException wrapped) {
            throw TaskBatch.unchecked(Objects.requireNonNullElse(wrapped.getCause(), wrapped));
        }
    }

    /** The same, unless the statement is stopped first. */
    public static <T> T await(CompletableFuture<T> work, StopSignal signal) {
        signal.throwIfStopped();
        while (true) {
            try {
                return work.get(LOOK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                signal.throwIfStopped();
            } catch (ExecutionException failed) {
                throw TaskBatch.unchecked(Objects.requireNonNullElse(failed.getCause(), failed));
            } catch (CancellationException | InterruptedException stopped) {
                throw ErrorCode.CANCELLED.error("the statement was cancelled");
            }
        }
    }
}

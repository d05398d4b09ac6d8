package io.tilefuse.server;

import io.tilefuse.api.support.Daemons;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Does each of a few tasks five times a second, and once more at the end. One that blocks or fails stops no other. */
final class PeriodicTasks implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PeriodicTasks.class);
    private static final int PERIOD_MILLIS = 200;
    private static final int PATIENCE_SECONDS = 2;

    private final List<Runnable> tasks;
    private final ScheduledExecutorService threads;

    @SuppressWarnings("FutureReturnValueIgnored") // The tasks report their own failures.
    PeriodicTasks(Runnable... chores) {
        tasks = Stream.of(chores).map(PeriodicTasks::guarded).toList();
        threads = Executors.newScheduledThreadPool(chores.length, Daemons.named("tilefuse-chores"));
        for (Runnable task : tasks) {
            threads.scheduleWithFixedDelay(task, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void close() {
        if (threads.isShutdown()) {
            return;
        }
        tasks.forEach(threads::execute);
        threads.shutdown();
        try {
            threads.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Runnable guarded(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException | Error failure) {
                LOG.error("A background task failed", failure);
            }
        };
    }
}

package io.tilefuse.engine.run;

import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;

/** The threads that tasks run on. The thread that asks works too, so a job of one task never leaves it. */
public final class Workers implements AutoCloseable {
    private final int threads;
    private final ExecutorService helpers;

    public Workers(int threads) {
        this.threads = threads;
        this.helpers = Executors.newFixedThreadPool(Math.max(1, threads - 1), task -> {
            Thread thread = new Thread(task, "tilefuse-worker");
            thread.setDaemon(true);
            return thread;
        });
    }

    public int threads() {
        return threads;
    }

    /**
     * Runs the tasks numbered from 0, each thread taking the next when it is free. After a failure no more are
     * started, and once none is running the failure of the lowest-numbered task is thrown.
     */
    public void forEach(int tasks, IntConsumer task) {
        Job job = new Job(tasks, task);
        for (int n = 1; n < Math.min(threads, tasks); n++) {
            helpers.execute(job::work);
        }
        job.work();
        job.finish();
    }

    @Override
    public void close() {
        helpers.shutdown();
    }

    private static final class Job {
        /** A last task is often over sooner than a parked thread could be woken. */
        private static final long SPIN_NANOS = 200_000;

        private final int tasks;
        private final IntConsumer task;
        private final AtomicLong next = new AtomicLong();
        private final Phaser working = new Phaser(1);
        private final ConcurrentSkipListMap<Long, Throwable> failures = new ConcurrentSkipListMap<>();

        Job(int tasks, IntConsumer task) {
            this.tasks = tasks;
            this.task = task;
        }

        void work() {
            working.register();
            long n = next.getAndIncrement();
            try {
                for (; n < tasks; n = next.getAndIncrement()) {
                    task.accept((int) n);
                }
            } catch (RuntimeException | Error failure) {
                next.set(tasks);
                failures.put(n, failure);
            } finally {
                working.arriveAndDeregister();
            }
        }

        void finish() {
            int phase = working.arrive();
            long deadline = System.nanoTime() + SPIN_NANOS;
            while (working.getPhase() == phase && System.nanoTime() < deadline) {
                Thread.onSpinWait();
            }
            working.awaitAdvance(phase);
            if (failures.isEmpty()) {
                return;
            }
            Throwable first = failures.firstEntry().getValue();
            if (first instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) first;
        }
    }
}

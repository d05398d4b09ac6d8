package io.tilefuse.engine;

import io.tilefuse.engine.cluster.ParcelRunner;
import io.tilefuse.engine.wire.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A cluster of two threads, which get nothing but each task's bytes. */
public final class ThreadCluster implements Cluster {
    private static final int SLOTS = 2;

    private final List<Executor> executors =
            Stream.generate(ThreadCluster::executor).limit(SLOTS).toList();
    final List<Task> submitted = new CopyOnWriteArrayList<>();
    final AtomicInteger jobs = new AtomicInteger();
    final Semaphore started = new Semaphore(0);
    final Semaphore stopped = new Semaphore(0);

    /** Keeps a short task from ending by itself before it could be stopped. */
    volatile boolean startsOnlyOnceCancelled;

    private static Executor executor() {
        return new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
    }

    @Override
    public int slots() {
        return SLOTS;
    }

    @Override
    public List<CompletableFuture<Reply>> submit(List<Task> tasks) {
        jobs.incrementAndGet();
        submitted.addAll(tasks);
        List<CompletableFuture<Reply>> replies = new ArrayList<>();
        for (Task task : tasks) {
            int slot = replies.size() % SLOTS;
            CompletableFuture<Reply> reply = new CompletableFuture<>();
            executors.get(slot).execute(() -> run(task, "thread " + slot, reply));
            replies.add(reply);
        }
        return replies;
    }

    private void run(Task task, String executor, CompletableFuture<Reply> reply) {
        if (reply.isCancelled()) {
            return;
        }
        started.release();
        while (startsOnlyOnceCancelled && !reply.isCancelled()) {
            LockSupport.parkNanos(1_000_000);
        }
        try {
            reply.complete(new Reply(ParcelRunner.execute(task.work(), reply::isCancelled), executor));
        } catch (CancellationException gaveUp) {
            stopped.release();
        } catch (RuntimeException | Error failure) {
            reply.completeExceptionally(failure);
        }
    }
}

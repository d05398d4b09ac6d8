package io.tilefuse.engine.schedule;

import io.tilefuse.api.support.Daemons;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The threads that tasks run on. There is one for each processor, and the thread that asks is one of them, so a job of
 * one task never leaves it. Spare threads join only where work waits: for storage, or for a result to be sent.
 */
public final class WorkerPool implements AutoCloseable {
    private final int count;
    private final ThreadPoolExecutor helpers;
    private final ExecutorService spares = Executors.newCachedThreadPool(Daemons.named("tilefuse-worker"));

    public WorkerPool(int count) {
        int others = Math.max(1, count - 1);
        this.count = count;
        this.helpers = new ThreadPoolExecutor(
                others, others, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Daemons.named("tilefuse-worker"));
    }

    int count() {
        return count;
    }

    Executor spares() {
        return spares;
    }

    /** Does the work on this thread, and at the same time on as many others as are free, up to a number in all. */
    void share(Runnable work, int most) {
        int invited = Math.min(count, most) - 1;
        for (int n = 0; n < invited; n++) {
            helpers.execute(work);
        }
        work.run();
        // Behind a long scan, invitations would pile up, each keeping its job's tiles alive.
        while (invited > 0 && helpers.remove(work)) {
            invited--;
        }
    }

    @Override
    public void close() {
        helpers.shutdown();
        spares.shutdown();
    }
}

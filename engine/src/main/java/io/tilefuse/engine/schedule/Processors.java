package io.tilefuse.engine.schedule;

import io.tilefuse.model.StopSignal;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The processors, as long statements see them. Their threads take turns, so however many there are, no more compute at
 * once than the machine can run. Brief statements take no turns. While they keep coming, one processor is left to them,
 * because the operating system would make each of their hand-overs between threads wait for a scan's time slice.
 */
final class Processors {
    /** Longer than the pause between the queries that one click sends. */
    private static final long LEFT_FREE_NANOS = 20_000_000;

    /** One scan leaves fewer threads waiting than this. With more, an idle processor would cost throughput. */
    private static final int BACKLOG = 4;

    private final int count;
    private final Lock lock = new ReentrantLock();
    private final WaitingLine line = new WaitingLine(lock);
    private volatile int taken;
    private volatile int waiting;
    private volatile long lastBrief = System.nanoTime() - LEFT_FREE_NANOS;

    Processors(int count) {
        this.count = count;
    }

    /** Notes a statement that is brief so far. One that has the machine to itself must not slow its own later tasks. */
    void sawBrief() {
        if (taken > 0) {
            lastBrief = System.nanoTime();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock, and volatile for those who only look.
    void take(StopSignal signal) {
        lock.lock();
        waiting++;
        try {
            line.await(() -> taken < limit(), signal);
            taken++;
        } finally {
            waiting--;
            lock.unlock();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate")
    void giveBack() {
        lock.lock();
        try {
            taken--;
            line.wakeFirst();
        } finally {
            lock.unlock();
        }
    }

    boolean areOverdrawn() {
        return taken > limit();
    }

    boolean areWanted() {
        return waiting > 0;
    }

    private int limit() {
        return limit(count, System.nanoTime() - lastBrief < LEFT_FREE_NANOS, waiting);
    }

    /** The turns beyond the processors are for the spare threads that work while others wait for storage. */
    static int limit(int count, boolean briefOnesCome, int waiting) {
        if (!briefOnesCome) {
            return count + TaskBatch.spares(count, 1);
        }
        return waiting > BACKLOG ? count : Math.max(1, count - 1);
    }
}

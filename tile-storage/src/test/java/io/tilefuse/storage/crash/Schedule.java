package io.tilefuse.storage.crash;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs threads one at a time, in an order drawn from a seed. Each runs until it {@link #pause pauses} or waits for a
 * lock, and then another is chosen. So a pause lasts for as long as the others can get on, and takes no real time.
 */
final class Schedule {
    private static final long POLL_NANOS = 20_000;
    private static final long MOST_NANOS = 120_000_000_000L;

    private final Random random;
    private final List<Actor> actors = new ArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();

    private final class Actor extends Thread {
        private final Semaphore turn = new Semaphore(0);
        private final Runnable work;
        private volatile boolean paused = true;

        Actor(Runnable work) {
            this.work = work;
            setDaemon(true);
            setUncaughtExceptionHandler((thread, failure) -> failures.add(failure));
        }

        @Override
        public void run() {
            turn.acquireUninterruptibly();
            work.run();
        }

        boolean isBusy() {
            return !paused && (turn.availablePermits() > 0 || getState() == State.RUNNABLE);
        }
    }

    Schedule(long seed) {
        random = new Random(seed);
    }

    /** Lets others run. On a thread that no schedule has, it does nothing. */
    static void pause() {
        if (Thread.currentThread() instanceof Actor actor) {
            actor.paused = true;
            actor.turn.acquireUninterruptibly();
        }
    }

    void add(Runnable work) {
        actors.add(new Actor(work));
    }

    void run() {
        actors.forEach(Thread::start);
        long deadline = System.nanoTime() + MOST_NANOS;
        while (actors.stream().anyMatch(Thread::isAlive)) {
            List<Actor> ready = actors.stream().filter(actor -> actor.paused).toList();
            if (ready.isEmpty() || actors.stream().anyMatch(Actor::isBusy)) {
                if (System.nanoTime() - deadline > 0) {
                    throw new AssertionError("the threads are stuck");
                }
                LockSupport.parkNanos(POLL_NANOS);
            } else {
                Actor next = ready.get(random.nextInt(ready.size()));
                next.paused = false;
                next.turn.release();
            }
        }
        if (!failures.isEmpty()) {
            throw new AssertionError("a thread failed", failures.get(0));
        }
    }
}

package io.tilefuse.engine.schedule;

import io.tilefuse.model.StopSignal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Lets brief statements in a few at a time. The operating system would share the processors evenly among all their
 * threads, and leave next to nothing for the JVM's compilers, the garbage collector and the threads that commit.
 *
 * <p>Only those count who compete for a processor just now. So nobody waits here for a statement that is itself waiting,
 * be it for memory, a commit or a slow reader, nor for one that has proved long.
 */
final class BriefStatementGate {
    /** A thread that waits for the network looks as if it computed, and so does one that binds a huge statement. */
    static final long MOST_STAY_NANOS = 200_000_000;

    private record Visit(Thread thread, BooleanSupplier brief, long since) {}

    private final int places;
    private final LongSupplier clock;
    private final Lock lock = new ReentrantLock();
    private final WaitingLine line = new WaitingLine(lock);
    private final List<Visit> inside = new ArrayList<>();

    BriefStatementGate(int places, LongSupplier clock) {
        this.places = places;
        this.clock = clock;
    }

    /** Waits for a place, which this thread has until it closes the call. */
    Ticket.Call enter(BooleanSupplier brief, StopSignal signal) {
        lock.lock();
        try {
            if (line.length() > 0 || !hasRoom()) {
                line.await(this::hasRoom, signal);
            }
            Visit visit = new Visit(Thread.currentThread(), brief, clock.getAsLong());
            inside.add(visit);
            return () -> leave(visit);
        } finally {
            lock.unlock();
        }
    }

    private boolean hasRoom() {
        long now = clock.getAsLong();
        inside.removeIf(visit -> now - visit.since > MOST_STAY_NANOS || !visit.brief.getAsBoolean());
        return inside.size() < places
                || inside.stream()
                                .filter(visit -> visit.thread.getState() == Thread.State.RUNNABLE)
                                .count()
                        < places;
    }

    private void leave(Visit visit) {
        lock.lock();
        try {
            inside.remove(visit);
            line.wakeFirst();
        } finally {
            lock.unlock();
        }
    }
}

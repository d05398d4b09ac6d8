package io.tilefuse.engine.schedule;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.StopSignal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;

/** Threads that wait for something in order of arrival. Every method needs the lock to be held. */
final class WaitingLine {
    // Time limits pass and processors come free without anybody saying so.
    private static final long FIRST_LOOKS_MILLIS = 10;
    private static final long OTHERS_LOOK_MILLIS = 100;

    private final Lock lock;
    private final Deque<Condition> waiting = new ArrayDeque<>();

    WaitingLine(Lock lock) {
        this.lock = lock;
    }

    int length() {
        return waiting.size();
    }

    /** Returns once all who came earlier have left and the thing is there, or throws what the signal throws. */
    @SuppressWarnings("ReferenceEquality")
    void await(BooleanSupplier available, StopSignal signal) {
        Condition place = lock.newCondition();
        waiting.addLast(place);
        try {
            while (waiting.getFirst() != place || !available.getAsBoolean()) {
                signal.throwIfStopped();
                place.await(
                        waiting.getFirst() == place ? FIRST_LOOKS_MILLIS : OTHERS_LOOK_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorCode.CANCELLED.error("the statement's thread was interrupted");
        } finally {
            waiting.remove(place);
            wakeFirst();
        }
    }

    void wakeFirst() {
        if (!waiting.isEmpty()) {
            waiting.getFirst().signal();
        }
    }
}

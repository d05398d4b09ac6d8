package io.tilefuse.server.http;

import java.util.concurrent.Semaphore;

/** A bound on requests of some kind, each of which holds a thread and some memory. */
public final class RequestQuota {
    private final int count;
    private final String occupants;
    private final Semaphore free;

    /** Is given back when it is closed. */
    public interface Seat extends AutoCloseable {
        Seat NONE = () -> {};

        @Override
        void close();
    }

    /** @param occupants such as "requests under way" */
    public RequestQuota(int count, String occupants) {
        this.count = count;
        this.occupants = occupants;
        this.free = new Semaphore(count);
    }

    /** Refuses at once if none is free. */
    public Seat take() {
        if (!free.tryAcquire()) {
            throw Refusal.busy("the server has " + count + " " + occupants + ", which is its limit (--max-requests)");
        }
        return free::release;
    }

    int taken() {
        return count - free.availablePermits();
    }
}

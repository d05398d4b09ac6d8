package io.tilefuse.engine.schedule;

import io.tilefuse.model.StopSignal;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * Grants the memory that plans declare.
 *
 * <p>Small and large plans queue apart, each in order of arrival. Large ones leave a quarter of the memory alone, so a
 * small one never waits for a scan to end. Small ones may borrow the rest while no large one is waiting, so they cannot
 * starve it. A plan that declares more than there is runs as the only large one. Nobody waits while holding a grant,
 * which rules out deadlock. Nor does anybody wait long for a reader, whose {@link TimedOutputStream} is called in.
 */
final class MemoryAdmission {
    /** A plan that visits no more points than this is over in some tens of milliseconds. */
    private static final double SMALL_POINTS = 1 << 24;

    /** Memory that a statement holds. */
    record Grant(long bytes, boolean small) {}

    private final long capacity;
    private final long keptForSmall;
    private final int queueLength;
    private final Lock lock = new ReentrantLock();
    private final WaitingLine small = new WaitingLine(lock);
    private final WaitingLine large = new WaitingLine(lock);
    private final Set<TimedOutputStream> deliveries = ConcurrentHashMap.newKeySet();

    private long smallBytes;
    private long largeBytes;

    MemoryAdmission(long capacity, int queueLength) {
        this.capacity = capacity;
        this.keptForSmall = capacity / 4;
        this.queueLength = queueLength;
    }

    Grant sized(double bytes, double points) {
        return new Grant(
                (long) Math.min(bytes, (double) (capacity - keptForSmall)),
                points <= SMALL_POINTS && bytes <= (double) keptForSmall);
    }

    /** Takes the grant if that needs no wait. */
    boolean tryTake(Grant grant) {
        return locked(() -> line(grant).length() == 0 && takeIfFree(grant));
    }

    /** Waits for the grant. It is false, at once, if the statement may be refused and the queue is full. */
    boolean take(Grant grant, boolean refusable, StopSignal signal) {
        return locked(() -> {
            if (refusable && line(grant).length() >= queueLength) {
                return false;
            }
            line(grant).await(() -> takeOrCallIn(grant), signal);
            return true;
        });
    }

    void giveBack(Grant grant) {
        lock.lock();
        try {
            count(grant, -1);
            large.wakeFirst();
            small.wakeFirst();
        } finally {
            lock.unlock();
        }
    }

    long capacity() {
        return capacity;
    }

    private WaitingLine line(Grant grant) {
        return grant.small ? small : large;
    }

    /** Those that hold memory. */
    Set<TimedOutputStream> deliveries() {
        return deliveries;
    }

    private boolean takeOrCallIn(Grant grant) {
        boolean taken = takeIfFree(grant);
        if (!taken) {
            deliveries.forEach(TimedOutputStream::callIn);
        }
        return taken;
    }

    private boolean takeIfFree(Grant grant) {
        boolean withinShare = grant.small
                ? large.length() == 0 || grant.bytes <= keptForSmall - smallBytes
                : grant.bytes <= capacity - keptForSmall - largeBytes;
        if (!withinShare || grant.bytes > capacity - smallBytes - largeBytes) {
            return false;
        }
        count(grant, 1);
        return true;
    }

    private void count(Grant grant, int sign) {
        if (grant.small) {
            smallBytes += sign * grant.bytes;
        } else {
            largeBytes += sign * grant.bytes;
        }
    }

    private boolean locked(BooleanSupplier work) {
        lock.lock();
        try {
            return work.getAsBoolean();
        } finally {
            lock.unlock();
        }
    }
}

package io.tilefuse.storage.commit;

import io.tilefuse.api.ErrorCode;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Lets those who rewrite one collection take turns, in the order in which they came, so that none works in vain. */
public final class WriteQueues {
    private static final long POLL_MILLIS = 50;

    /** Each writer is a latch that opens when it comes to the front of its collection's queue. */
    private final Map<String, Queue<CountDownLatch>> queues = new HashMap<>();

    /** Does the work when its turn comes. The checkpoint is run now and then until it does, and may throw. */
    public <T> T inTurn(String collection, Runnable checkpoint, Supplier<T> work) {
        CountDownLatch turn = join(collection);
        try {
            while (!turn.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                checkpoint.run();
            }
            return work.get();
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw ErrorCode.CANCELLED.error("interrupted while waiting to write to %s", collection);
        } finally {
            leave(collection, turn);
        }
    }

    public synchronized boolean hasQueue(String collection) {
        return queues.containsKey(collection);
    }

    private synchronized CountDownLatch join(String collection) {
        Queue<CountDownLatch> queue = queues.computeIfAbsent(collection, name -> new ArrayDeque<>());
        CountDownLatch turn = new CountDownLatch(queue.isEmpty() ? 0 : 1);
        queue.add(turn);
        return turn;
    }

    private synchronized void leave(String collection, CountDownLatch turn) {
        Queue<CountDownLatch> queue = Objects.requireNonNull(queues.get(collection));
        queue.remove(turn);
        if (queue.isEmpty()) {
            queues.remove(collection);
        } else {
            queue.element().countDown();
        }
    }
}

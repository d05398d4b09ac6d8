package io.tilefuse.server.http;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** The work under way: it bounds it, stops what nobody waits for, and winds it down when the server stops. */
public final class Traffic {
    private static final Duration LAST_WORDS = Duration.ofSeconds(3);
    private static final Duration POLL = Duration.ofMillis(10);

    private final RequestQuota seats;
    private final Set<Exchange> working = ConcurrentHashMap.newKeySet();
    private volatile boolean stopping;

    public Traffic(int mostRequests) {
        this.seats = new RequestQuota(mostRequests, "requests under way");
    }

    public RequestQuota.Seat enter() {
        RequestQuota.Seat seat = seats.take();
        // After the seat is taken, so that stop() either waits for this request or is seen by it.
        if (stopping) {
            seat.close();
            throw stopped();
        }
        return seat;
    }

    /** Has an endpoint answer, while its request is listed and watched. */
    public void work(Exchange exchange) throws IOException {
        working.add(exchange);
        try {
            exchange.route().endpoint().answer(exchange);
        } catch (RasqlException mistake) {
            throw stopping && mistake.number() == ErrorCode.CANCELLED.number() ? stopped() : mistake;
        } finally {
            working.remove(exchange);
            exchange.link().stopWatching();
        }
    }

    /** The work that a caller may see, the oldest first. */
    public List<Exchange> seenBy(Caller caller) {
        return working.stream()
                .filter(exchange -> caller.oversees(exchange.caller()))
                .sorted(Comparator.comparingLong(Exchange::number))
                .toList();
    }

    public int count() {
        return seats.taken();
    }

    public void requireOpen() {
        if (stopping) {
            throw stopped();
        }
    }

    /** Called several times a second, by one thread. A short request is over before it is looked at, and pays nothing. */
    public void patrol() {
        for (Exchange exchange : working) {
            if (exchange.link().hasHungUp()) {
                exchange.control().cancel();
            }
            // A thread that waits for a slow reader looks at no signal.
            if (exchange.reply().isStreaming() && (exchange.control().isCancelled() || exchange.isOverdue())) {
                exchange.link().cut();
            }
        }
    }

    /** Lets nothing more in, waits for what is under way, and cancels what outlasts the patience. */
    public void stop(Duration patience) {
        stopping = true;
        await(patience, () -> {});
        await(LAST_WORDS, () -> working.forEach(exchange -> exchange.control().cancel()));
    }

    private void await(Duration patience, Runnable urge) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (seats.taken() > 0 && System.nanoTime() - deadline < 0) {
            urge.run();
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private static Refusal stopped() {
        return Refusal.busy("the server is stopping");
    }
}

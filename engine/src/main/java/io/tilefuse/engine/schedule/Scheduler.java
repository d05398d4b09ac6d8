package io.tilefuse.engine.schedule;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.Request;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Knows the statements that are open, and holds what they compete for. */
public final class Scheduler {
    private static final Duration NO_LIMIT = ChronoUnit.FOREVER.getDuration();

    /** Enough that a processor finds work while some statements read from the disk. */
    private static final int BRIEF_ONES_PER_THREAD = 3;

    /** A statement that is stuck in its caller's stream cannot be stopped, so closing does not wait for ever. */
    private static final Duration CLOSING_WAIT = Duration.ofSeconds(2);

    private static final Duration CLOSING_POLL = Duration.ofMillis(2);

    private final MemoryAdmission admission;
    private final BriefStatementGate entrance;
    private final Processors processors;
    private final Duration timeLimit;
    private final Set<Ticket> open = ConcurrentHashMap.newKeySet();
    private final AtomicLong started = new AtomicLong();
    private final Map<ErrorCode, Long> stops = new ConcurrentHashMap<>();
    private volatile boolean closed;

    /**
     * What all statements share.
     *
     * @param workBytes the memory that running plans may hold together
     * @param queueLength how many small plans, and how many large ones, may wait for it
     */
    public record Limits(int threads, long workBytes, int queueLength, Optional<Duration> timeLimit) {
        /** No limit but on the threads that compute at once. */
        public static Limits ofThreads(int count) {
            return new Limits(count, Long.MAX_VALUE, 0, Optional.empty());
        }
    }

    public Scheduler(Limits limits) {
        this.admission = new MemoryAdmission(limits.workBytes(), limits.queueLength());
        this.entrance = new BriefStatementGate(BRIEF_ONES_PER_THREAD * limits.threads(), System::nanoTime);
        this.processors = new Processors(limits.threads());
        this.timeLimit = limits.timeLimit().orElse(NO_LIMIT);
    }

    /** Starts a statement's clock. It is listed until the ticket is closed. */
    public Ticket start(Request request) {
        requireOpen();

        Ticket ticket = new Ticket(
                this,
                request,
                started.incrementAndGet(),
                request.timeLimit().filter(own -> own.compareTo(timeLimit) < 0).orElse(timeLimit));
        open.add(ticket);
        processors.sawBrief();
        return ticket;
    }

    /** The oldest first. */
    public List<RunningQuery> running() {
        return open.stream()
                .sorted(Comparator.comparingLong(Ticket::number))
                .map(RunningQuery.class::cast)
                .toList();
    }

    public Load load() {
        List<Ticket> all = List.copyOf(open);
        int waiting = (int) all.stream()
                .filter(ticket -> ticket.state() == RunningQuery.State.WAITING)
                .count();
        return new Load(
                all.size() - waiting,
                waiting,
                all.stream().mapToLong(Ticket::reservedBytes).sum(),
                admission.capacity(),
                started.get(),
                stops.getOrDefault(ErrorCode.BUSY, 0L),
                stops.getOrDefault(ErrorCode.CANCELLED, 0L),
                stops.getOrDefault(ErrorCode.TIME_LIMIT, 0L));
    }

    public void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the database is closed");
        }
    }

    /** Refuses new statements, and gives those at work a moment to notice that they must stop. */
    public void close() {
        closed = true;
        long start = System.nanoTime();
        while (open.stream().anyMatch(ticket -> ticket.state() != RunningQuery.State.IDLE)
                && System.nanoTime() - start < CLOSING_WAIT.toNanos()) {
            LockSupport.parkNanos(CLOSING_POLL.toNanos());
        }
    }

    boolean isClosed() {
        return closed;
    }

    MemoryAdmission admission() {
        return admission;
    }

    BriefStatementGate entrance() {
        return entrance;
    }

    Processors processors() {
        return processors;
    }

    void stopped(ErrorCode reason) {
        stops.merge(reason, 1L, Long::sum);
    }

    void ended(Ticket ticket, boolean brief) {
        if (open.remove(ticket) && brief) {
            processors.sawBrief();
        }
    }
}

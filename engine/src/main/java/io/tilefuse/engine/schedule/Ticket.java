package io.tilefuse.engine.schedule;

import io.tilefuse.api.Control;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.support.Credentials;
import io.tilefuse.model.StopSignal;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One statement's dealings with the scheduler.
 *
 * <p>A thread runs one plan at a time, so it holds one grant of memory, which each plan's replaces. It holds none
 * between the calls that work on the statement: a result that nobody reads is in nobody's way. There are several such
 * threads only while the streams of several elements are open.
 */
public final class Ticket implements RunningQuery, StopSignal, AutoCloseable {
    /** Until its tasks have taken this long, on all threads together, a statement takes no turns. */
    private static final long BRIEF_NANOS = 30_000_000;

    /** A step that took longer may have stood still for the collector, or for other threads on a crowded machine. */
    private static final long MOST_STEP_NANOS = 5_000_000;

    private final Scheduler scheduler;
    private final Request request;
    private final long number;
    private final Control control;
    private final Duration timeLimit;
    private final long start = System.nanoTime();
    private final long allowedNanos;
    private final Progress progress = new Progress();
    private final AtomicLong computedNanos = new AtomicLong();

    private final AtomicReference<@Nullable ErrorCode> stoppedBy = new AtomicReference<>();
    private final Map<Thread, MemoryAdmission.Grant> grants = new ConcurrentHashMap<>();
    private final Set<Future<?>> elsewhere = ConcurrentHashMap.newKeySet();
    private volatile State state = State.IDLE;
    private volatile boolean refusable = true;
    private volatile boolean committed;
    private volatile boolean closed;
    private volatile boolean interrupted;

    Ticket(Scheduler scheduler, Request request, long number, Duration timeLimit) {
        this.scheduler = scheduler;
        this.request = request;
        this.number = number;
        this.control = request.control().orElseGet(Control::new);
        this.timeLimit = timeLimit;
        this.allowedNanos = TimeUnit.NANOSECONDS.convert(timeLimit);
        control.reportFrom(progress::share);
    }

    /** A call that works on the statement. */
    public interface Call extends AutoCloseable {
        @Override
        void close();
    }

    /** Has this thread work for the statement, until the call is closed. */
    public Call enter() {
        throwIfStopped();
        Call visit = isBrief() && !committed ? scheduler.entrance().enter(this::isBrief, this) : () -> {};
        Attachment attachment = attach();
        state = State.RUNNING;
        return () -> {
            release();
            state = State.IDLE;
            attachment.close();
            visit.close();
        };
    }

    /**
     * Waits until there is memory for the next piece of work, which visits so many points.
     *
     * @throws RasqlException if the queue is full, or the statement is stopped
     */
    public void reserve(double bytes, double points) {
        throwIfStopped();
        release();
        progress.startPlan(points);
        MemoryAdmission admission = scheduler.admission();
        MemoryAdmission.Grant wanted = admission.sized(bytes, points);
        if (!admission.tryTake(wanted)) {
            state = State.WAITING;
            if (!admission.take(wanted, refusable, this)) {
                throw stop(ErrorCode.BUSY, "the database is busy: its memory is in use and its queue is full")
                        .advise("Nothing was changed. Try again in a moment.");
            }
            state = State.RUNNING;
        }
        grants.put(Thread.currentThread(), wanted);
    }

    /** Gives back whatever this thread has reserved beyond this much. */
    public void keep(double bytes) {
        keep(Thread.currentThread(), (long) bytes);
    }

    private synchronized void keep(Thread holder, long bytes) {
        MemoryAdmission.Grant held = grants.get(holder);
        if (held != null && bytes < held.bytes()) {
            grants.put(holder, new MemoryAdmission.Grant(bytes, held.small()));
            scheduler.admission().giveBack(new MemoryAdmission.Grant(held.bytes() - bytes, held.small()));
        }
    }

    public void release() {
        release(Thread.currentThread());
    }

    synchronized void release(Thread holder) {
        keep(holder, 0);
        grants.remove(holder);
    }

    /**
     * The stream through which this thread sends an element.
     *
     * @param standAside frees what the sender holds and releases the delivery, if it can do so just now
     */
    public TimedOutputStream deliver(OutputStream reader, Runnable standAside) {
        return new TimedOutputStream(
                reader, this, standAside, scheduler.admission().deliveries());
    }

    /** From now on the statement may wait, but is not refused. */
    void accept() {
        refusable = false;
    }

    /** Says that an element of the result has been sent. */
    public void delivered() {
        accept();
        progress.finishPlan();
    }

    /** Says that the statement has written. Nothing stops it any more, since an error would say that it had not. */
    public void committed() {
        committed = true;
        delivered();
    }

    /** Has work in another process end with the statement, if it has not ended by then. */
    @SuppressWarnings({"FutureReturnValueIgnored", "CollectionUndefinedEquality"}) // Each is equal only to itself.
    public void cancelAtEnd(CompletableFuture<?> work) {
        elsewhere.add(work);
        work.whenComplete((result, failure) -> elsewhere.remove(work));
        if (closed) {
            work.cancel(false);
        }
    }

    /** Waits for the statement's work on another thread, which learns of an interrupt of this one. */
    public <T> T await(CompletableFuture<T> work) {
        try {
            work.get();
        } catch (InterruptedException e) {
            interrupted = true;
            Thread.currentThread().interrupt();
        } catch (ExecutionException thrownBelow) {
            // Unwrapped in one place.
        }
        return Workers.await(work);
    }

    public Progress meter() {
        return progress;
    }

    public ProcessorTurn turn() {
        return new ProcessorTurn(this, scheduler.processors());
    }

    private boolean isBrief() {
        return computedNanos.get() < BRIEF_NANOS;
    }

    boolean staysBrief(long stepNanos) {
        return computedNanos.addAndGet(Math.min(stepNanos, MOST_STEP_NANOS)) < BRIEF_NANOS;
    }

    @Override
    public void throwIfStopped() {
        if (committed) {
            return;
        }
        if (closed) {
            throw ErrorCode.CANCELLED.error("the statement's result was closed");
        }
        if (scheduler.isClosed()) {
            throw ErrorCode.CANCELLED.error("the database was closed");
        }
        if (control.isCancelled()) {
            throw stop(ErrorCode.CANCELLED, "the statement was cancelled");
        }
        if (Thread.currentThread().isInterrupted()) {
            interrupted = true;
        }
        // Brief statements go through, so that an interrupted thread can still roll back and tidy up.
        if (interrupted && (!isBrief() || state == State.WAITING)) {
            throw stop(ErrorCode.CANCELLED, "the statement's thread was interrupted");
        }
        if (System.nanoTime() - start > allowedNanos) {
            BigDecimal seconds = BigDecimal.valueOf(timeLimit.toNanos(), 9).stripTrailingZeros();
            throw stop(
                            ErrorCode.TIME_LIMIT,
                            "the statement took longer than its time limit of " + seconds.toPlainString() + " s")
                    .advise("Ask for a smaller region, or allow more time.");
        }
    }

    private RasqlException stop(ErrorCode reason, String problem) {
        if (stoppedBy.compareAndSet(null, reason)) {
            scheduler.stopped(reason);
        }
        return reason.error("%s", problem);
    }

    long number() {
        return number;
    }

    @Override
    public String id() {
        return request.id().orElseGet(() -> Long.toString(number));
    }

    @Override
    public String owner() {
        return request.owner();
    }

    @Override
    public String text() {
        return Credentials.hiddenIn(request.text());
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public double progress() {
        return progress.share();
    }

    @Override
    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    @Override
    public long reservedBytes() {
        return grants.values().stream().mapToLong(MemoryAdmission.Grant::bytes).sum();
    }

    @Override
    public void cancel() {
        control.cancel();
    }

    /** Also stops the slab that was being computed ahead for a reader who has left. */
    @Override
    public void close() {
        closed = true;
        elsewhere.forEach(work -> work.cancel(false));
        grants.keySet().forEach(this::release);
        scheduler.ended(this, isBrief());
    }
}

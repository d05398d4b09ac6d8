package io.tilefuse.engine.session;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Daemons;
import io.tilefuse.storage.Claim;
import io.tilefuse.storage.Store;
import io.tilefuse.storage.Transaction;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A session's transaction, from {@code begin} to its end. One that is left idle gives up its snapshot and its writes,
 * but lasts in name until the client ends it: the statements that follow must not commit one by one.
 */
public final class SessionScope implements Scope {
    private final Store store;
    private final Duration timeout;
    private final ScheduledExecutorService timer;
    private @Nullable Transaction transaction;
    private @Nullable Future<?> alarm;
    private boolean expired;
    private boolean closed;

    /** Statements under way, and results that are still being read. */
    private int users;

    private long idleSince;

    public SessionScope(Store store, Duration timeout, ScheduledExecutorService timer) {
        this.store = store;
        this.timeout = timeout;
        this.timer = timer;
    }

    /** A timer for all sessions to share. Its thread starts with the first transaction. */
    public static ScheduledExecutorService newTimer() {
        ThreadFactory daemons = Daemons.named("tilefuse-transactions");
        ScheduledThreadPoolExecutor timer =
                new ScheduledThreadPoolExecutor(1, daemons, new ThreadPoolExecutor.DiscardPolicy());
        timer.setRemoveOnCancelPolicy(true);
        return timer;
    }

    synchronized boolean inTransaction() {
        return transaction != null || expired;
    }

    /** An expired transaction still needs some catalog, to parse the statement that ends it. */
    @Override
    public synchronized Snapshot snapshot() {
        return transaction == null ? store.snapshot() : transaction.snapshot();
    }

    @Override
    public synchronized void requireUsable() {
        if (expired) {
            throw ErrorCode.TRANSACTION_EXPIRED
                    .error("the transaction was rolled back after %s seconds without a statement", seconds())
                    .advise("End it with rollback, and run it again from its beginning.");
        }
    }

    private String seconds() {
        return BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros().toPlainString();
    }

    @Override
    public <T> T write(Claim claim, Runnable checkpoint, Function<Change, T> work) {
        Change change = change();
        if (change == null) {
            return store.write(claim, checkpoint, work);
        }
        try (change) {
            T outcome = work.apply(change);
            change.commit();
            return outcome;
        }
    }

    private synchronized @Nullable Change change() {
        requireOpen();
        return transaction == null ? null : transaction.change();
    }

    @Override
    public synchronized void begin() {
        requireOpen();
        if (transaction != null) {
            throw ErrorCode.TRANSACTION_STATE
                    .error("a transaction is open already")
                    .advise("End it with commit or rollback first.");
        }
        transaction = store.begin();
    }

    @Override
    public synchronized void commit() {
        try {
            requireOpen();
            requireUsable();
            if (transaction != null) {
                transaction.commit();
            }
        } finally {
            rollback();
        }
    }

    @Override
    public synchronized void rollback() {
        if (transaction != null) {
            transaction.close();
        }
        transaction = null;
        expired = false;
        cancelAlarm();
    }

    /** Keeps the transaction from expiring until the matching {@link #leave}. */
    synchronized void enter() {
        requireOpen();
        users++;
        cancelAlarm();
    }

    synchronized void leave() {
        if (--users == 0 && transaction != null) {
            idleSince = System.nanoTime();
            alarm = timer.schedule(this::expire, timeout.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    /** An alarm may have gone off just before it was cancelled. */
    private synchronized void expire() {
        if (transaction != null && users == 0 && System.nanoTime() - idleSince >= timeout.toNanos()) {
            rollback();
            expired = true;
        }
    }

    private void cancelAlarm() {
        if (alarm != null) {
            alarm.cancel(false);
            alarm = null;
        }
    }

    private void requireOpen() {
        if (closed) {
            throw ErrorCode.TRANSACTION_STATE.error("the session has been closed");
        }
    }

    synchronized void close() {
        closed = true;
        rollback();
    }
}

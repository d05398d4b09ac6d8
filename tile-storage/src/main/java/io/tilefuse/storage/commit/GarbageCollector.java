package io.tilefuse.storage.commit;

import io.tilefuse.api.StorageException;
import io.tilefuse.api.support.Daemons;
import io.tilefuse.storage.jdbc.GarbageTable;
import io.tilefuse.storage.snapshot.Repository;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Deletes, on a thread of its own, the tiles and pages that no snapshot can reach. */
public final class GarbageCollector implements AutoCloseable {
    /** Lets the garbage of many small changes be deleted together. */
    private static final Duration DELAY = Duration.ofSeconds(1);

    /** A command that writes and exits must tidy up, or nobody would. What it leaves, the next one takes on. */
    private static final Duration MOST_AT_CLOSE = Duration.ofSeconds(2);

    private final Repository repository;
    private final Versions versions;
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private final ScheduledThreadPoolExecutor background = new ScheduledThreadPoolExecutor(
            1, Daemons.named("tilefuse-garbage"), new ThreadPoolExecutor.DiscardPolicy());
    private volatile boolean changed;

    /** A store that stays down is mentioned once. */
    private volatile boolean failing;

    public GarbageCollector(Repository repository, Versions versions) {
        this.repository = repository;
        this.versions = versions;
        background.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Takes on what other processes left, the unpublished writes of a crashed one included. */
    public void resume() {
        if (repository.database().garbage().adoptLeftovers()) {
            schedule();
        }
    }

    public void afterChange() {
        changed = true;
        schedule();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    public // The task reports its own failure.
    void schedule() {
        if (!scheduled.getAndSet(true)) {
            background.schedule(this::collectInBackground, DELAY.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void collectInBackground() {
        scheduled.set(false);
        collectOrWarn(() -> !background.isShutdown());
    }

    /** Garbage that cannot be deleted now stays listed, and harms no statement. */
    private void collectOrWarn(BooleanSupplier wanted) {
        try {
            collectWhile(wanted);
            failing = false;
        } catch (StorageException failure) {
            System.getLogger(GarbageCollector.class.getName())
                    .log(failing ? System.Logger.Level.DEBUG : System.Logger.Level.WARNING, failure.getMessage());
            failing = true;
        }
    }

    public synchronized void collectWhile(BooleanSupplier wanted) {
        GarbageTable garbage = repository.database().garbage();
        boolean more = true;
        while (more && wanted.getAsBoolean()) {
            more = garbage.deleteBatch(versions.horizon(), repository.tiles()::forget, repository.pages()::forget);
        }
    }

    @Override
    public void close() {
        boolean tidy = changed && !background.isShutdown();
        background.shutdown();
        long deadline = System.nanoTime() + MOST_AT_CLOSE.toNanos();
        collectOrWarn(() -> tidy && System.nanoTime() - deadline < 0); // also waits for a batch under way
    }
}

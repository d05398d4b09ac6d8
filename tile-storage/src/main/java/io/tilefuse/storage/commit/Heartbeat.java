package io.tilefuse.storage.commit;

import io.tilefuse.api.support.Daemons;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Keeps this process's leases alive in a shared database, lets go of old versions, and tidies up after the dead. */
public final class Heartbeat implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofSeconds(2);

    private final Versions versions;
    private final GarbageCollector collector;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("tilefuse-heartbeat"));

    public Heartbeat(Versions versions, GarbageCollector collector) {
        this.versions = versions;
        this.collector = collector;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    public // A beat does not fail.
    void start() {
        timer.scheduleWithFixedDelay(this::beat, INTERVAL.toMillis(), INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Statements report a catalog that is down. Whatever happens here, the next beat must come. */
    public synchronized void beat() {
        if (timer.isShutdown()) {
            return;
        }
        try {
            versions.refresh();
            versions.report();
            collector.resume();
        } catch (RuntimeException | OutOfMemoryError failure) {
            System.getLogger(Heartbeat.class.getName()).log(System.Logger.Level.DEBUG, "missed a beat", failure);
        }
    }

    /** Waits for a beat under way, which could otherwise report after the process has left. */
    @Override
    public synchronized void close() {
        timer.shutdown();
    }
}

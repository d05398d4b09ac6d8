package io.tilefuse.cli.terminal;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Lets a command end in order on SIGTERM or Ctrl-C. The JVM halts when its shutdown hooks return, so the hook only
 * tells the command, and then waits until the command has closed this, as the last of its resources.
 */
public final class ShutdownSignal implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 30;

    private final CountDownLatch received = new CountDownLatch(1);
    private final CountDownLatch closed = new CountDownLatch(1);

    private final Duration patience;

    public ShutdownSignal() {
        this(Duration.ZERO);
    }

    /** @param windingDown how long the command may go on by design, before it starts to close things */
    public ShutdownSignal(Duration windingDown) {
        patience = windingDown.plusSeconds(PATIENCE_SECONDS);
        Runtime.getRuntime().addShutdownHook(new Thread(this::holdShutdown, "stop-signal"));
    }

    public boolean isReceived() {
        return received.getCount() == 0;
    }

    public void await() throws InterruptedException {
        received.await();
    }

    @Override
    public void close() {
        closed.countDown();
    }

    private void holdShutdown() {
        received.countDown();
        try {
            closed.await(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

package io.tilefuse.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Lets a command end in order on SIGTERM or Ctrl-C. The JVM halts when its shutdown hooks return, so the hook only
 * tells the command, and then waits until the command has closed this, as the last of its resources.
 */
final class StopSignal implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 30;

    private final CountDownLatch received = new CountDownLatch(1);
    private final CountDownLatch closed = new CountDownLatch(1);

    StopSignal() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::holdShutdown, "stop-signal"));
    }

    boolean isReceived() {
        return received.getCount() == 0;
    }

    void await() throws InterruptedException {
        received.await();
    }

    @Override
    public void close() {
        closed.countDown();
    }

    private void holdShutdown() {
        received.countDown();
        try {
            closed.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

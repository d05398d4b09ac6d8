package io.tilefuse.cli.terminal;

import io.tilefuse.api.support.Daemons;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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

    /** Takes the end of a pipe for the signal too. It comes when the writer ends, even if that is killed. */
    public void alsoAtEndOf(InputStream pipe) {
        Daemons.named("stop-at-end-of-input")
                .newThread(() -> {
                    try {
                        pipe.transferTo(OutputStream.nullOutputStream());
                    } catch (IOException broken) {
                        // That is an end too.
                    }
                    received.countDown();
                })
                .start();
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

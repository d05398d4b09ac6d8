package io.tilefuse.engine.schedule;

import io.tilefuse.api.support.Daemons;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The stream to a result's reader, which notes how long the reader keeps its sender waiting. Once that is too long, the
 * sender's memory is called in as soon as another statement lacks any. The sender is stuck in a write, so a thread of
 * its own does what is needed for that.
 */
public final class TimedOutputStream extends OutputStream {
    /** All waits since the memory was granted count, or a reader who takes a little at a time could keep it for ever. */
    private static final long PATIENCE_NANOS = 100_000_000;

    private final OutputStream reader;
    private final Ticket ticket;
    private final Runnable standAside;
    private final Set<TimedOutputStream> holders;
    private final Thread sender = Thread.currentThread();
    private final AtomicBoolean calledIn = new AtomicBoolean();
    private final AtomicLong waitedNanos = new AtomicLong();

    private volatile long writingSince;
    private volatile boolean writing;

    TimedOutputStream(OutputStream reader, Ticket ticket, Runnable standAside, Set<TimedOutputStream> holders) {
        this.reader = reader;
        this.ticket = ticket;
        this.standAside = standAside;
        this.holders = holders;
    }

    /** Says that the sender has been granted memory. From now on the statement may wait, but is not refused. */
    public void granted() {
        ticket.accept();
        waitedNanos.set(0);
        holders.add(this);
    }

    /** Gives the sender's memory back. Any thread may call it. */
    public void release() {
        holders.remove(this);
        ticket.release(sender);
    }

    /** Whether the sender is waiting for the reader, and has done so for too long. */
    public boolean isHeldUp() {
        return writing && waitedNanos.get() + System.nanoTime() - writingSince > PATIENCE_NANOS;
    }

    /** Returns at once. */
    void callIn() {
        if (isHeldUp() && calledIn.compareAndSet(false, true)) {
            Daemons.start("tilefuse-aside", () -> {
                try {
                    standAside.run();
                } finally {
                    calledIn.set(false);
                }
            });
        }
    }

    @Override
    public void write(int value) throws IOException {
        timed(() -> reader.write(value));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        timed(() -> reader.write(bytes, offset, length));
    }

    @Override
    public void flush() throws IOException {
        timed(reader::flush);
    }

    private interface Transfer {
        void run() throws IOException;
    }

    private void timed(Transfer transfer) throws IOException {
        writingSince = System.nanoTime();
        writing = true;
        try {
            transfer.run();
        } finally {
            writing = false;
            waitedNanos.addAndGet(System.nanoTime() - writingSince);
        }
    }
}

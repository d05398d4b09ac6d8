package io.tilefuse.model;

import io.tilefuse.api.RasqlException;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a statement must stop. The engine interrupts no thread, since that closes the files that it reads. The
 * engine attaches the signal to each thread that works for the statement, and long loops in every module ask it.
 */
@FunctionalInterface
public interface StopSignal {
    /** Throws a {@link RasqlException} if the statement was cancelled or has run out of time. */
    void throwIfStopped();

    /** Asks the signal of the statement that this thread works for, if any. It takes some tens of nanoseconds. */
    static void check() {
        StopSignal signal = Attachment.SIGNAL.get();
        if (signal != null) {
            signal.throwIfStopped();
        }
    }

    /** This thread's signal, for another that helps it. */
    static StopSignal current() {
        StopSignal signal = Attachment.SIGNAL.get();
        return signal != null ? signal : () -> {};
    }

    /** Makes this the thread's signal, until the attachment is closed. */
    default Attachment attach() {
        return new Attachment(this);
    }

    /** The time for which a thread works for one statement. */
    final class Attachment implements AutoCloseable {
        private static final ThreadLocal<@Nullable StopSignal> SIGNAL = new ThreadLocal<>();

        private final @Nullable StopSignal outer = SIGNAL.get();

        private Attachment(StopSignal signal) {
            SIGNAL.set(signal);
        }

        @Override
        public void close() {
            SIGNAL.set(outer);
        }
    }
}

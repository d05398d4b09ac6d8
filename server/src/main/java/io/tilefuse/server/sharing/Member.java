package io.tilefuse.server.sharing;

import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;

/** One connection to a view. It can neither flood the others nor, by reading slowly, hold them up. */
public final class Member {
    /** A message counts as one, and one more for each 1,024 characters. */
    private static final double MESSAGES_PER_SECOND = 100;

    private static final double BURST = 500;
    private static final int MOST_UNSENT_CHARACTERS = 1 << 20;
    private static final int MOST_UNSENT_BYTES = 4 << 20;
    private static final long PING_NANOS = TimeUnit.SECONDS.toNanos(15);

    private final long number;
    private final Guest guest;
    private final Session socket;
    private final AtomicLong unsent = new AtomicLong();
    private final AtomicLong unsentBytes = new AtomicLong();
    private final RateLimit allowance = new RateLimit(MESSAGES_PER_SECOND, BURST);
    private long pinged = System.nanoTime();
    private volatile long answered = pinged;

    public Member(long number, Guest guest, Session socket) {
        this.number = number;
        this.guest = guest;
        this.socket = socket;
    }

    public long number() {
        return number;
    }

    public Guest guest() {
        return guest;
    }

    /** Counts a message against the member's rate. */
    public boolean maySay(String text) {
        return allowance.take(1 + text.length() / 1024.0);
    }

    /** Never waits. One who falls far behind is dropped, and catches up in one message on coming back. */
    public void send(String text) {
        if (unsent.addAndGet(text.length()) > MOST_UNSENT_CHARACTERS) {
            socket.disconnect();
        } else {
            socket.sendText(
                    text, Callback.from(() -> unsent.addAndGet(-text.length()), failure -> socket.disconnect()));
        }
    }

    /** Sends a binary message without waiting, unless too many bytes are still on their way. */
    public boolean offer(ByteBuffer message) {
        int bytes = message.remaining();
        if (unsentBytes.get() > MOST_UNSENT_BYTES) {
            return false;
        }
        unsentBytes.addAndGet(bytes);
        socket.sendBinary(message, Callback.from(() -> unsentBytes.addAndGet(-bytes), failure -> socket.disconnect()));
        return true;
    }

    /** Keeps a quiet connection open through proxies, and ends one whose other end has vanished. */
    public void ping() {
        long now = System.nanoTime();
        if (now - answered > 4 * PING_NANOS) {
            socket.disconnect();
        } else if (now - pinged > PING_NANOS) {
            pinged = now;
            socket.sendPing(ByteBuffer.allocate(0), Callback.NOOP);
        }
    }

    public void answeredPing() {
        answered = System.nanoTime();
    }

    public void close(int status, String reason) {
        socket.close(status, reason, Callback.NOOP);
    }
}

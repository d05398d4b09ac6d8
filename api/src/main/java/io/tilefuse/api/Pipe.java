package io.tilefuse.api;

import io.tilefuse.api.support.Daemons;
import io.tilefuse.api.support.Internal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Turns content that is written into content that is read. The writer has a thread, and stays a few blocks ahead. */
@Internal
public final class Pipe extends InputStream {
    private static final int BLOCK_BYTES = 256 * 1024;
    private static final int BLOCKS_AHEAD = 4;
    private static final ByteBuffer END = ByteBuffer.allocate(0);

    private final BlockingQueue<ByteBuffer> blocks = new ArrayBlockingQueue<>(BLOCKS_AHEAD);
    private ByteBuffer block = ByteBuffer.allocate(0);
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private boolean ended;
    private volatile boolean closed;
    private volatile @Nullable Throwable failure;

    /** Writes all of its bytes. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private Pipe() {}

    public static Pipe from(Content content) {
        Pipe pipe = new Pipe();
        Daemons.start("tilefuse-pipe", () -> pipe.fill(content));
        return pipe;
    }

    private void fill(Content content) {
        OutputStream sink = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int done = 0; done < length; done += Math.min(BLOCK_BYTES, length - done)) {
                    if (closed) {
                        throw new IOException("the stream is closed");
                    }
                    int start = offset + done;
                    put(ByteBuffer.wrap(
                            Arrays.copyOfRange(bytes, start, start + Math.min(BLOCK_BYTES, length - done))));
                }
            }
        };
        try (OutputStream out = new BufferedOutputStream(sink, BLOCK_BYTES)) {
            content.writeTo(out);
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
        }
        stopped.complete(true);
        put(END);
    }

    private void put(ByteBuffer next) {
        try {
            blocks.put(next);
        } catch (InterruptedException e) {
            throw new IllegalStateException("nobody interrupts this thread", e);
        }
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? block.get() & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0 || !hasMore()) {
            return length == 0 ? 0 : -1;
        }
        int count = Math.min(length, block.remaining());
        block.get(into, offset, count);
        return count;
    }

    private boolean hasMore() throws IOException {
        if (!closed && !block.hasRemaining() && !ended) {
            take();
        }
        if (closed) {
            throw new IOException("the stream is closed");
        }
        Throwable cause = failure;
        if (ended && cause != null) {
            if (cause instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw new IOException(cause);
        }
        return !ended;
    }

    private void take() throws InterruptedIOException {
        try {
            block = blocks.take();
            ended = !block.hasRemaining();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    public boolean isClosed() {
        return closed;
    }

    /** Waits until the writer has stopped, so that what it reads may then be released. Any thread may call it. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            blocks.clear(); // Makes room for the block that the writer may be holding, and for the end.
            stopped.join();
            // The end may have been cleared away, and a reader on another thread waits for it.
            blocks.offer(END);
        }
    }
}

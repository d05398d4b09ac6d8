package io.tilefuse.storage.h2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.h2.store.fs.FileBaseDefault;
import org.h2.store.fs.FileUtils;

/**
 * A file that stays open when a thread that uses it is interrupted, as a plain {@link FileChannel} does not.
 *
 * <p>It is an asynchronous channel, like the one behind H2's own {@code async:} scheme. That one hands every read to
 * another thread and waits, which halves the speed of a scan. Here the calling thread does the work.
 */
@SuppressWarnings(
        "UnsynchronizedOverridesSynchronized") // Transfers at a given position share nothing, and may overlap.
final class UninterruptibleFile extends FileBaseDefault {
    /** The JDK writes through a native buffer as large as the request, and keeps that buffer for the thread. */
    private static final int MOST_PER_WRITE = 256 << 10;

    private final AsynchronousFileChannel channel;

    UninterruptibleFile(Path file) throws IOException {
        channel = AsynchronousFileChannel.open(file, FileUtils.modeToOptions("rw"), new CallingThread());
    }

    @Override
    public int read(ByteBuffer target, long position) throws IOException {
        return result(channel.read(target, position));
    }

    @Override
    public int write(ByteBuffer source, long position) throws IOException {
        int count = result(
                channel.write(source.slice(source.position(), Math.min(source.remaining(), MOST_PER_WRITE)), position));
        source.position(source.position() + count);
        return count;
    }

    /** The transfer is over by now, except on Windows, where the system itself completes it. */
    private static int result(Future<Integer> transfer) throws IOException {
        try {
            return transfer.get();
        } catch (ExecutionException failure) {
            throw failure.getCause() instanceof IOException cause ? cause : new IOException(failure.getCause());
        } catch (InterruptedException interrupt) {
            try {
                return result(transfer);
            } finally {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public void force(boolean metadata) throws IOException {
        channel.force(metadata);
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
        return channel.tryLock(position, size, shared);
    }

    @Override
    protected void implTruncate(long size) throws IOException {
        channel.truncate(size);
    }

    @Override
    protected void implCloseChannel() throws IOException {
        channel.close();
    }

    /** Runs each task at once. It has no threads, and so nothing to shut down. */
    private static final class CallingThread extends AbstractExecutorService {
        @Override
        public void execute(Runnable task) {
            task.run();
        }

        @Override
        public void shutdown() {}

        @Override
        public List<Runnable> shutdownNow() {
            return List.of();
        }

        @Override
        public boolean isShutdown() {
            return false;
        }

        @Override
        public boolean isTerminated() {
            return false;
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return false;
        }
    }
}

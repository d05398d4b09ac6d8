package io.tilefuse.storage.h2;

import io.tilefuse.api.StorageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The sole use of a folder. The operating system lets go of it when the process dies. */
final class FolderLock implements AutoCloseable {
    private static final long POLL_MILLIS = 20;

    /** Closing any channel to a file drops this process's lock on it, so only one opener here may get that far. */
    private static final Set<Path> CLAIMED = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private FolderLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    static FolderLock acquire(Path folder, Duration wait) throws IOException {
        Path file = folder.toRealPath().resolve("tilefuse.lock");
        long start = System.nanoTime();
        while (true) {
            FolderLock lock = tryAcquire(file);
            if (lock != null) {
                return lock;
            }
            if (Duration.ofNanos(System.nanoTime() - start).compareTo(wait) >= 0) {
                throw new StorageException(
                        "the database in " + folder
                                + (CLAIMED.contains(file)
                                        ? " is in use by this very process. Share the Database that has it open, or close that first."
                                        : " is in use. Stop the command that has it open or, if that is a server, send it the query."));
            }
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new StorageException("interrupted while waiting for the database in " + folder, interrupted);
            }
        }
    }

    private static @Nullable FolderLock tryAcquire(Path file) throws IOException {
        if (!CLAIMED.add(file)) {
            return null;
        }
        FileChannel channel = null;
        FolderLock lock = null;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            lock = channel.tryLock() == null ? null : new FolderLock(file, channel);
            return lock;
        } finally {
            if (lock == null) {
                release(file, channel);
            }
        }
    }

    private static void release(Path file, @Nullable FileChannel channel) throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            CLAIMED.remove(file);
        }
    }

    @Override
    public void close() {
        if (!channel.isOpen()) {
            return;
        }
        try {
            release(file, channel);
        } catch (IOException failure) {
            throw new StorageException("cannot unlock " + file + ": " + failure, failure);
        }
    }
}

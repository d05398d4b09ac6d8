package io.tilefuse.storage.h2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import org.h2.store.fs.FileBaseDefault;
import org.jspecify.annotations.Nullable;

/**
 * A file whose writes never fail. While it is frozen, the file on disk does not change: writes are kept in memory, where
 * reads find them, and are lost when the file is closed. It begins frozen, so a process that only reads writes nothing.
 * Once thawed, it freezes for good at the first write or sync that fails, and so no later sync can cover for that one.
 *
 * <p>This is for H2, which on a failed write closes itself under its other threads and can leave them spinning for
 * ever. Whoever relies on a write must ask for the {@link #failure} after forcing it, and soon close a failed file.
 */
@SuppressWarnings("UnsynchronizedOverridesSynchronized") // Reads at a given position may overlap.
final class FreezingFile extends FileBaseDefault {
    private record Write(long position, ByteBuffer bytes) {
        long end() {
            return position + bytes.capacity();
        }
    }

    private final FileChannel disk;
    private final List<Write> unwritten = new CopyOnWriteArrayList<>();

    /** The system tells only one of two syncs that overlap of a failure, so they take turns. */
    private final Object syncing = new Object();

    private volatile OptionalLong pretendedSize = OptionalLong.empty();
    private volatile boolean frozen = true;
    private volatile @Nullable IOException failure;

    FreezingFile(FileChannel disk) {
        this.disk = disk;
    }

    /** Makes {@link #size} give this answer, or the true one again. */
    void pretendSize(OptionalLong size) {
        pretendedSize = size;
    }

    /** What froze the file for good, if anything has. */
    Optional<IOException> failure() {
        return Optional.ofNullable(failure);
    }

    synchronized void fail(IOException cause) {
        frozen = true;
        if (failure == null) {
            failure = cause;
        }
    }

    /** Writes what has been kept in memory, and lets later writes through. */
    synchronized void thaw() {
        if (failure != null) {
            return;
        }
        try {
            for (Write write : unwritten) {
                for (ByteBuffer rest = write.bytes().duplicate(); rest.hasRemaining(); ) {
                    disk.write(rest, write.position() + rest.position());
                }
            }
            unwritten.clear();
            frozen = false;
        } catch (IOException refusal) {
            fail(refusal);
        }
    }

    @Override
    public synchronized int write(ByteBuffer source, long position) {
        if (!frozen) {
            try {
                return disk.write(source, position);
            } catch (IOException refusal) {
                fail(refusal);
            }
        }
        byte[] bytes = new byte[source.remaining()];
        source.get(bytes);
        unwritten.add(new Write(position, ByteBuffer.wrap(bytes)));
        return bytes.length;
    }

    @Override
    public int read(ByteBuffer target, long position) throws IOException {
        long wantedEnd = position + target.remaining();
        List<Write> met = unwritten.isEmpty()
                ? List.of()
                : unwritten.stream()
                        .filter(write -> write.position() < wantedEnd && position < write.end())
                        .toList();
        if (met.isEmpty()) {
            return disk.read(target, position);
        }
        long end = Math.min(wantedEnd, trueSize());
        ByteBuffer stored = ByteBuffer.allocate((int) (end - position));
        int count = 0;
        while (count >= 0 && stored.hasRemaining()) {
            count = disk.read(stored, position + stored.position());
        }
        for (Write write : met) {
            long from = Math.max(position, write.position());
            long to = Math.min(end, write.end());
            stored.put((int) (from - position), write.bytes(), (int) (from - write.position()), (int) (to - from));
        }
        target.put(stored.array());
        return stored.capacity();
    }

    @Override
    public long size() throws IOException {
        OptionalLong pretended = pretendedSize;
        return pretended.isPresent() ? pretended.getAsLong() : trueSize();
    }

    private long trueSize() throws IOException {
        long held = unwritten.stream().mapToLong(Write::end).max().orElse(0);
        return Math.max(held, disk.size());
    }

    /** Some file systems find out only now that they have no room. */
    @Override
    public void force(boolean metadata) {
        synchronized (syncing) {
            try {
                if (!frozen) {
                    disk.force(metadata);
                }
            } catch (IOException refusal) {
                fail(refusal);
            }
        }
    }

    /** A frozen file keeps its end, which the last checkpoint may need. */
    @Override
    protected synchronized void implTruncate(long size) {
        try {
            if (!frozen) {
                disk.truncate(size);
            }
        } catch (IOException refusal) {
            fail(refusal);
        }
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
        return disk.tryLock(position, size, shared);
    }

    @Override
    protected void implCloseChannel() throws IOException {
        unwritten.clear();
        disk.close();
    }
}

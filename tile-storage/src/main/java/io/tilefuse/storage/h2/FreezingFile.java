package io.tilefuse.storage.h2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.h2.store.fs.FileBaseDefault;
import org.jspecify.annotations.Nullable;

/**
 * A file whose writes never fail. At the first that would, the file on disk freezes, just as a crash would leave it, and
 * that write and all later ones are kept in memory, where reads find them. They are lost when the file is closed.
 *
 * <p>This is for H2, which on a failed write closes itself under its other threads and can leave them spinning for
 * ever. Whoever relies on a write must ask for the {@link #failure} after forcing it, and soon close a frozen file.
 */
@SuppressWarnings("UnsynchronizedOverridesSynchronized") // Reads at a given position may overlap.
final class FreezingFile extends FileBaseDefault {
    private record Write(long position, ByteBuffer bytes) {
        long end() {
            return position + bytes.capacity();
        }
    }

    /** H2 opens its file itself, and tells only the name. */
    private static final Map<String, FreezingFile> OPEN = new ConcurrentHashMap<>();

    private final String name;
    private final FileChannel disk;
    private final List<Write> unwritten = new CopyOnWriteArrayList<>();
    private volatile @Nullable IOException failure;

    private FreezingFile(String name, FileChannel disk) {
        this.name = name;
        this.disk = disk;
    }

    static FreezingFile over(FileChannel disk, String name) {
        FreezingFile file = new FreezingFile(name, disk);
        OPEN.putIfAbsent(name, file);
        return file;
    }

    static Optional<FreezingFile> named(String name) {
        return Optional.ofNullable(OPEN.get(name));
    }

    /** What froze the file, if anything has. */
    Optional<IOException> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public synchronized int write(ByteBuffer source, long position) {
        if (failure == null) {
            try {
                return disk.write(source, position);
            } catch (IOException refusal) {
                failure = refusal;
            }
        }
        ByteBuffer bytes = ByteBuffer.allocate(source.remaining()).put(source);
        unwritten.add(new Write(position, bytes));
        return bytes.capacity();
    }

    @Override
    public int read(ByteBuffer target, long position) throws IOException {
        if (unwritten.isEmpty()) {
            return disk.read(target, position);
        }
        long end = Math.min(position + target.remaining(), size());
        if (end <= position) {
            return -1;
        }
        ByteBuffer stored = ByteBuffer.allocate((int) (end - position));
        int count = 0;
        while (count >= 0 && stored.hasRemaining()) {
            count = disk.read(stored, position + stored.position());
        }
        for (Write write : unwritten) {
            long from = Math.max(position, write.position());
            long to = Math.min(end, write.end());
            if (from < to) {
                stored.put((int) (from - position), write.bytes().array(), (int) (from - write.position()), (int)
                        (to - from));
            }
        }
        target.put(stored.array());
        return stored.capacity();
    }

    @Override
    public long size() throws IOException {
        return unwritten.stream().mapToLong(Write::end).reduce(disk.size(), Math::max);
    }

    /** Some file systems find out only now that they have no room. */
    @Override
    public void force(boolean metadata) {
        try {
            disk.force(metadata);
        } catch (IOException refusal) {
            failure = refusal;
        }
    }

    /** A frozen file keeps its end, which the last version on disk may need. */
    @Override
    protected synchronized void implTruncate(long size) {
        if (failure == null) {
            try {
                disk.truncate(size);
            } catch (IOException refusal) {
                failure = refusal;
            }
        }
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
        return disk.tryLock(position, size, shared);
    }

    @Override
    protected void implCloseChannel() throws IOException {
        OPEN.remove(name, this);
        unwritten.clear();
        disk.close();
    }
}

package io.tilefuse.storage.crash;

import io.tilefuse.storage.h2.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.h2.store.fs.FakeFileChannel;
import org.h2.store.fs.FileBaseDefault;

/** Files in memory, with a record of all that was done to them. From that it makes the disk that a crash would leave. */
final class MemoryDisk implements Disk {
    private static final int SECTOR_BYTES = 512;
    private static final int PAGE_BYTES = 4096;

    enum Crash {
        /** The process dies, perhaps amid a write. The system keeps all that it was given. */
        KILL,

        /** Of the writes that have not been synced, any may be lost, and the rest land in any order. */
        LOST_WRITES,

        /** The same, but sector by sector. */
        TORN_WRITES
    }

    private sealed interface Event {
        String file();
    }

    private record Write(String file, int position, byte[] bytes) implements Event {
        Write part(int from, int to) {
            return new Write(file, position + from, Arrays.copyOfRange(bytes, from, to));
        }
    }

    private record Truncate(String file, int size) implements Event {}

    /** Linux forgets that the pages of a failed sync are dirty. They can be read, but no later sync stores them. */
    private record Sync(String file, boolean failed) implements Event {}

    private static final class Content {
        private byte[] bytes = new byte[0];
        private int size;

        void apply(Event event) {
            if (event instanceof Write write) {
                size = Math.max(size, write.position() + write.bytes().length);
                bytes = size > bytes.length ? Arrays.copyOf(bytes, size + size / 2) : bytes;
                System.arraycopy(write.bytes(), 0, bytes, write.position(), write.bytes().length);
            } else if (event instanceof Truncate cut && cut.size() < size) {
                Arrays.fill(bytes, cut.size(), size, (byte) 0);
                size = cut.size();
            }
        }
    }

    private final Map<String, Content> files = new HashMap<>();
    private final List<Event> events = new ArrayList<>();
    private Random faults = new Random(0);
    private double faultRate;
    private int death = Integer.MAX_VALUE;

    /** Makes this share of writes and syncs fail from now on. */
    synchronized void failSome(double rate, long seed) {
        faultRate = rate;
        faults = new Random(seed);
    }

    /** From this moment on nothing reaches the disk, as if the process had been killed. What is unsynced stays so. */
    synchronized void dieAt(int moment) {
        death = moment;
    }

    /** The number of events so far, which serves as the time. */
    synchronized int now() {
        return events.size();
    }

    /** What a crash after so many events could leave. */
    synchronized MemoryDisk after(int moment, Crash crash, Random random) {
        MemoryDisk left = new MemoryDisk();
        List<Event> unsynced = new ArrayList<>();
        for (Event event : events.subList(0, moment)) {
            if (crash == Crash.KILL) {
                left.content(event.file()).apply(event);
            } else if (event instanceof Sync sync) {
                unsynced.stream()
                        .filter(earlier -> earlier.file().equals(sync.file()))
                        .filter(earlier -> !sync.failed() || earlier instanceof Truncate || random.nextBoolean())
                        .forEach(left.content(sync.file())::apply);
                unsynced.removeIf(earlier -> earlier.file().equals(sync.file()));
            } else {
                unsynced.add(event);
            }
        }
        if (crash == Crash.KILL && moment < events.size() && events.get(moment) instanceof Write write) {
            int pages = random.nextInt(Math.max(1, write.bytes().length / PAGE_BYTES));
            if (pages > 0) {
                left.content(write.file()).apply(write.part(0, pages * PAGE_BYTES));
            }
        }
        List<Event> pieces = crash == Crash.TORN_WRITES ? sectors(unsynced) : unsynced;
        Collections.shuffle(pieces, random);
        double kept = crash == Crash.TORN_WRITES && random.nextBoolean() ? 0.95 : random.nextDouble();
        pieces.stream()
                .filter(piece -> random.nextDouble() < kept)
                .forEach(piece -> left.content(piece.file()).apply(piece));
        left.files.forEach((file, content) -> {
            left.events.add(new Write(file, 0, left.bytesOf(file)));
            left.events.add(new Sync(file, false));
        });
        return left;
    }

    private static List<Event> sectors(List<Event> events) {
        List<Event> sectors = new ArrayList<>();
        for (Event event : events) {
            if (event instanceof Write write) {
                for (int from = 0; from < write.bytes().length; from += SECTOR_BYTES) {
                    sectors.add(write.part(from, Math.min(write.bytes().length, from + SECTOR_BYTES)));
                }
            } else {
                sectors.add(event);
            }
        }
        return sectors;
    }

    synchronized Set<String> names() {
        return new HashSet<>(files.keySet());
    }

    synchronized byte[] bytesOf(String file) {
        return Arrays.copyOf(content(file).bytes, content(file).size);
    }

    private Content content(String file) {
        return files.computeIfAbsent(file, name -> new Content());
    }

    private synchronized void happen(Event event) throws IOException {
        if (events.size() >= death) {
            throw new IOException("killed");
        }
        boolean fails = !(event instanceof Truncate) && faults.nextDouble() < faultRate;
        Event happened = event;
        if (fails) {
            happened = event instanceof Write write
                    ? write.part(0, faults.nextInt(write.bytes().length))
                    : new Sync(event.file(), true);
        }
        events.add(happened);
        content(event.file()).apply(happened);
        if (fails) {
            throw new IOException(event instanceof Write ? "No space left on device" : "Input/output error");
        }
    }

    private synchronized int read(String file, ByteBuffer target, long position) {
        Content content = content(file);
        int count = (int) Math.min(target.remaining(), content.size - position);
        if (count <= 0) {
            return -1;
        }
        target.put(content.bytes, (int) position, count);
        return count;
    }

    @Override
    public FileChannel open(Path path) {
        String file = path.getFileName().toString();
        return new FileBaseDefault() {
            @Override
            public int read(ByteBuffer target, long position) {
                return MemoryDisk.this.read(file, target, position);
            }

            @Override
            public int write(ByteBuffer source, long position) throws IOException {
                byte[] bytes = new byte[source.remaining()];
                source.duplicate().get(bytes);
                Schedule.pause();
                happen(new Write(file, (int) position, bytes));
                source.position(source.limit());
                return bytes.length;
            }

            @Override
            public void force(boolean metadata) throws IOException {
                Schedule.pause();
                happen(new Sync(file, false));
                Schedule.pause();
            }

            @Override
            protected void implTruncate(long size) throws IOException {
                happen(new Truncate(file, (int) size));
            }

            @Override
            public long size() {
                synchronized (MemoryDisk.this) {
                    return content(file).size;
                }
            }

            @Override
            public FileLock tryLock(long position, long size, boolean shared) {
                return new FileLock(FakeFileChannel.INSTANCE, position, size, shared) {
                    @Override
                    public boolean isValid() {
                        return true;
                    }

                    @Override
                    public void release() {}
                };
            }
        };
    }
}

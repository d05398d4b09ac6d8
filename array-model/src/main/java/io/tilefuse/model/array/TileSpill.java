package io.tilefuse.model.array;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * Tiles that wait on disk. They fill a series of temporary files, each of which loses its name as soon as it is open,
 * and goes when the last of its tiles has been released. Any number of threads may write and read at once.
 */
public final class TileSpill implements AutoCloseable {
    private static final long LEAST_SEGMENT_BYTES = 32 << 20;

    /** A new file takes this share of what is on disk already, so that few are open however much that is. */
    private static final int SEGMENTS_TO_DOUBLE = 8;

    /** The JDK copies through a native buffer as large as the request, and keeps that buffer for the thread. */
    private static final int BUFFER_BYTES = 256 << 10;

    /** What all the spills of this process hold. They share one disk. */
    private static final AtomicLong ALL_BYTES = new AtomicLong();

    /** Where a tile is. Its label lies just before that. */
    public record SpillAddress(int segment, long position) {}

    private static final class Segment {
        private final FileChannel file;
        private final long capacity;
        private long size;
        private int tiles;

        Segment(long capacity) throws IOException {
            this.capacity = capacity;
            this.file = FileChannel.open(
                    Files.createTempFile("tilefuse-", ".spill"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
    }

    private final Map<Integer, Segment> segments = new ConcurrentHashMap<>();
    private int current;
    private long bytes;
    private boolean closed;

    /**
     * Whether all spills together would then hold no more than half of what the disk would have free without them. That
     * is for tiles that can be made again.
     */
    public static boolean hasRoomFor(long more) {
        return more
                <= room(Path.of(System.getProperty("java.io.tmpdir")).toFile().getUsableSpace());
    }

    /** How much more they may take of a disk that now has so many bytes free. */
    static long room(long free) {
        return (free - ALL_BYTES.get()) / 2;
    }

    /** Keeps a tile until this is closed. It is read each time that it is asked for. */
    public Supplier<Tile> keep(Tile tile) {
        SpillAddress address = write(tile);
        List<Atom> types = tile.types();
        Domain shape = tile.shape();
        return () -> read(address, types, shape, shape);
    }

    public SpillAddress write(Tile tile) {
        return write(tile, new byte[0]);
    }

    /** Keeps a tile together with a short label. */
    public SpillAddress write(Tile tile, byte[] label) {
        int head = label.length + tile.channels().size();
        try {
            SpillAddress start = allocate(head + tile.bytes());
            FileChannel file = segment(start).file;
            ByteBuffer buffer = buffer(head + Math.min(BUFFER_BYTES, tile.bytes()));
            buffer.put(label);
            tile.channels().forEach(channel -> buffer.put((byte) (channel.present() == null ? 0 : 1)));
            long position = start.position;
            for (Channel plane : planesOf(tile)) {
                for (int done = 0; done < plane.length(); ) {
                    int count = Math.min(
                            plane.length() - done,
                            buffer.remaining() / plane.type().bytes());
                    plane.writeTo(buffer, done, count);
                    done += count;
                    position += done < plane.length() ? flush(buffer, file, position) : 0;
                }
            }
            flush(buffer, file, position);
            return new SpillAddress(start.segment, start.position + label.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The values of each channel, and after them its mask if it has one. */
    private static List<Channel> planesOf(Tile tile) {
        List<Channel> planes = new ArrayList<>();
        for (Channel channel : tile.channels()) {
            planes.add(channel);
            Optional.ofNullable(channel.present()).ifPresent(mask -> planes.add(new Channel(Atom.BOOL, mask, null)));
        }
        return planes;
    }

    private static int flush(ByteBuffer buffer, FileChannel file, long position) throws IOException {
        int length = buffer.flip().remaining();
        while (buffer.hasRemaining()) {
            file.write(buffer, position + buffer.position());
        }
        buffer.clear();
        return length;
    }

    private synchronized SpillAddress allocate(long length) throws IOException {
        if (closed) {
            throw new IllegalStateException("the spill was closed");
        }
        Segment segment = segments.get(current);
        if (segment == null) {
            segment = new Segment(Math.max(LEAST_SEGMENT_BYTES, bytes / SEGMENTS_TO_DOUBLE));
            segments.put(current, segment);
        }
        SpillAddress address = new SpillAddress(current, segment.size);
        segment.size += length;
        segment.tiles++;
        bytes += length;
        ALL_BYTES.addAndGet(length);
        current += segment.size >= segment.capacity ? 1 : 0;
        return address;
    }

    /** The label of a tile, which was this long. */
    public ByteBuffer label(SpillAddress address, int length) {
        return fill(ByteBuffer.allocate(length), address, -length);
    }

    /** A part of the tile that lies at {@code box}. Only the layers that hold it are read. */
    public Tile read(SpillAddress address, List<Atom> types, Domain box, Domain part) {
        Domain layers = layersOf(box, part);
        long first = box.offsetOf(layers.origin());
        int cells = (int) layers.cells();
        ByteBuffer masked = fill(buffer(types.size()), address, 0);
        long offset = types.size();
        List<Channel> channels = new ArrayList<>();
        for (Atom type : types) {
            Channel channel = plane(address, offset + first * type.bytes(), type, cells);
            offset += box.cells() * type.bytes();
            if (masked.get() != 0) {
                byte[] present = (byte[])
                        plane(address, offset + first, Atom.BOOL, cells).values();
                offset += box.cells();
                channel = new Channel(type, channel.values(), present);
            }
            channels.add(channel);
        }
        return Tiles.crop(new Tile(layers, channels), layers, part);
    }

    /** The smallest box around a part whose cells lie side by side in the whole. */
    private static Domain layersOf(Domain whole, Domain part) {
        Domain layers = whole;
        for (int axis = 0; axis < part.dimension() && (axis == 0 || part.extent(axis - 1) == 1); axis++) {
            layers = layers.with(axis, part.lo(axis), part.hi(axis));
        }
        return layers;
    }

    private Channel plane(SpillAddress address, long offset, Atom type, int cells) {
        Channel plane = Channel.allocate(type, cells);
        ByteBuffer buffer = buffer(Math.min(BUFFER_BYTES, (long) cells * type.bytes()));
        for (int done = 0; done < cells; ) {
            int count = Math.min(cells - done, buffer.capacity() / type.bytes());
            buffer.clear().limit(count * type.bytes());
            plane.readFrom(fill(buffer, address, offset + (long) done * type.bytes()), done, count);
            done += count;
        }
        return plane;
    }

    private ByteBuffer fill(ByteBuffer buffer, SpillAddress address, long offset) {
        try {
            while (buffer.hasRemaining()) {
                if (segment(address).file.read(buffer, address.position + offset + buffer.position()) < 0) {
                    throw new EOFException("a temporary file was cut short");
                }
            }
            return buffer.flip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ByteBuffer buffer(long length) {
        return ByteBuffer.allocate((int) length).order(ByteOrder.nativeOrder());
    }

    private Segment segment(SpillAddress address) {
        return Objects.requireNonNull(segments.get(address.segment), "the tile was released");
    }

    /** Says that a tile will not be read again. */
    public synchronized void release(SpillAddress address) {
        Segment segment = segment(address);
        if (--segment.tiles == 0 && address.segment != current) {
            segments.remove(address.segment);
            discard(segment);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        segments.values().forEach(this::discard);
    }

    private void discard(Segment segment) {
        bytes -= segment.size;
        ALL_BYTES.addAndGet(-segment.size);
        segment.size = 0; // A spill may be closed twice.
        try {
            segment.file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

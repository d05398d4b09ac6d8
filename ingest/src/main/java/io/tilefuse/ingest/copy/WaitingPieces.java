package io.tilefuse.ingest.copy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.model.array.TileCanvas;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Pieces that wait on disk for the rest of their tile. Each names the one before it in its tile, so memory holds one
 * address for each tile, however many pieces it has. They fill a series of files, and a file is deleted when its last
 * piece has been taken. Thread-safe.
 */
final class WaitingPieces implements AutoCloseable {
    private static final long SEGMENT_BYTES = 32 << 20;

    /** Where a piece is. */
    record Address(int segment, long position, int length) {
        static final Address NONE = new Address(0, 0, 0);
        static final int BYTES = 16;
    }

    private static final class Segment {
        final Spool bytes = new Spool(0);
        int waiting;
        boolean full;
    }

    private final List<Atom> types;
    private final Map<Integer, Segment> segments = new ConcurrentHashMap<>();
    private int current;

    WaitingPieces(List<Atom> types) {
        this.types = types;
    }

    /** Keeps the part of a piece that counts. */
    Address add(TilePiece piece, Address before) {
        Domain part = piece.part();
        Tile cells = Tiles.crop(piece.cells(), piece.place(), part);
        byte[] record = new byte
                [Address.BYTES
                        + 2 * Integer.BYTES
                        + 2 * Long.BYTES * part.dimension()
                        + cells.channels().size()
                        + (int) cells.bytes()];
        ByteBuffer out = buffer(record);
        out.putInt(before.segment).putLong(before.position).putInt(before.length);
        part.intervals().forEach(side -> out.putLong(side.lo()).putLong(side.hi()));
        out.putInt(piece.firstChannel()).putInt(cells.channels().size());
        for (Channel channel : cells.channels()) {
            channel.writeTo(out, 0, channel.length());
            out.put((byte) (channel.present() == null ? 0 : 1));
            if (channel.present() != null) {
                out.put(channel.present());
            }
        }
        return append(record);
    }

    private synchronized Address append(byte[] record) {
        int number = current;
        Segment segment = segments.computeIfAbsent(number, key -> new Segment());
        synchronized (segment) {
            Address address = new Address(number, segment.bytes.size(), record.length);
            try {
                segment.bytes.write(record);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            segment.waiting++;
            segment.full = segment.bytes.size() >= SEGMENT_BYTES;
            current += segment.full ? 1 : 0;
            return address;
        }
    }

    /** Pastes the piece at the address and all before it, and forgets them. */
    void drain(Address last, int dimension, TileCanvas canvas) {
        for (Address address = last; address.length > 0; ) {
            ByteBuffer in = take(address);
            address = new Address(in.getInt(), in.getLong(), in.getInt());
            Domain part = Domain.of(Stream.generate(() -> new Interval(in.getLong(), in.getLong()))
                    .limit(dimension)
                    .toList());
            int first = in.getInt();
            List<Channel> channels = new ArrayList<>();
            for (Atom type : types.subList(first, first + in.getInt())) {
                Channel values = Channel.allocate(type, (int) part.cells());
                values.readFrom(in, 0, values.length());
                byte[] present = in.get() == 0 ? null : new byte[values.length()];
                if (present != null) {
                    in.get(present);
                }
                channels.add(new Channel(type, values.values(), present));
            }
            canvas.paste(new Tile(part, channels), part, part, first);
        }
    }

    private ByteBuffer take(Address address) {
        Segment segment = Objects.requireNonNull(segments.get(address.segment));
        ByteBuffer record = buffer(new byte[address.length]);
        synchronized (segment) {
            segment.bytes.read(address.position, record);
            if (--segment.waiting == 0 && segment.full) {
                segments.remove(address.segment);
                segment.bytes.close();
            }
        }
        return record.flip();
    }

    private static ByteBuffer buffer(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    @Override
    public void close() {
        segments.values().forEach(segment -> segment.bytes.close());
    }
}

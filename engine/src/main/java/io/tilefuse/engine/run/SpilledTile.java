package io.tilefuse.engine.run;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A tile whose cells lie in a spool, and are read each time that it is asked for. */
record SpilledTile(Spool spool, long position, int length, Domain shape, List<Atom> types, List<Boolean> masked)
        implements Supplier<Tile> {
    /** Any number of threads may spill into one spool at once. */
    static SpilledTile of(Tile tile, Spool spool) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(tile.bytes())).order(ByteOrder.nativeOrder());
        for (Channel channel : tile.channels()) {
            channel.writeTo(bytes, 0, channel.length());
            Optional.ofNullable(channel.present()).ifPresent(bytes::put);
        }
        long position;
        synchronized (spool) {
            position = spool.size();
            try {
                spool.write(bytes.array());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return new SpilledTile(
                spool,
                position,
                bytes.capacity(),
                tile.shape(),
                tile.channels().stream().map(Channel::type).toList(),
                tile.channels().stream()
                        .map(channel -> channel.present() != null)
                        .toList());
    }

    @Override
    public Tile get() {
        ByteBuffer stored = ByteBuffer.allocate(length).order(ByteOrder.nativeOrder());
        spool.read(position, stored);
        stored.rewind();
        int cells = (int) shape.cells();
        List<Channel> channels = new ArrayList<>();
        for (int n = 0; n < types.size(); n++) {
            Channel channel = Channel.allocate(types.get(n), cells);
            channel.readFrom(stored, 0, cells);
            if (masked.get(n)) {
                byte[] present = new byte[cells];
                stored.get(present);
                channel = new Channel(channel.type(), channel.values(), present);
            }
            channels.add(channel);
        }
        return new Tile(shape, channels);
    }
}

package io.tilefuse.engine.wire;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A tile as one run of bytes. Java would serialise its arrays number by number, and would change the bits of a NaN.
 *
 * @param masked for each channel, whether a mask follows its values
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record PackedTile(Domain shape, List<Atom> types, List<Boolean> masked, byte[] bytes) implements Serializable {
    public static PackedTile of(Tile tile) {
        ByteBuffer buffer = ByteBuffer.allocate(Math.toIntExact(tile.bytes())).order(ByteOrder.LITTLE_ENDIAN);
        for (Channel channel : tile.channels()) {
            channel.writeTo(buffer, 0, channel.length());
            if (channel.present() != null) {
                buffer.put(channel.present());
            }
        }
        return new PackedTile(
                tile.shape(),
                tile.channels().stream().map(Channel::type).toList(),
                tile.channels().stream()
                        .map(channel -> channel.present() != null)
                        .toList(),
                buffer.array());
    }

    public Tile unpack() {
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int cells = (int) shape.cells();
        List<Channel> channels = new ArrayList<>();
        for (int n = 0; n < types.size(); n++) {
            Channel channel = Channel.allocate(types.get(n), cells);
            channel.readFrom(buffer, 0, cells);
            if (masked.get(n)) {
                byte[] present = new byte[cells];
                buffer.get(present);
                channel = new Channel(channel.type(), channel.values(), present);
            }
            channels.add(channel);
        }
        return new Tile(shape, channels);
    }
}

package io.tilefuse.model.tile;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.List;

/**
 * A box of cells in memory, which never changes once it is shared. It knows its shape and not its place.
 *
 * @param shape a domain that starts at zero; {@link Domain#POINT} for a scalar
 */
public record Tile(Domain shape, List<Channel> channels) {
    public Tile {
        shape = Domain.ofExtents(shape.extents());
        channels = List.copyOf(channels);
        for (Channel channel : channels) {
            if (channel.length() != shape.cells()) {
                throw new IllegalArgumentException(channel.length() + " cells cannot fill " + shape);
            }
        }
    }

    /** A tile of zeros with the extents of the box. */
    public static Tile allocate(List<Atom> types, Domain box) {
        int cells = Math.toIntExact(box.cells());
        List<Channel> channels = new ArrayList<>(types.size());
        for (Atom type : types) {
            channels.add(Channel.allocate(type, cells));
        }
        return new Tile(box, channels);
    }

    public int cells() {
        return (int) shape.cells();
    }

    public Channel channel(int n) {
        return channels.get(n);
    }

    public List<Atom> types() {
        Atom[] types = new Atom[channels.size()];
        for (int n = 0; n < types.length; n++) {
            types[n] = channels.get(n).type();
        }
        return List.of(types);
    }

    public long bytes() {
        long bytes = 0;
        for (Channel channel : channels) {
            bytes += channel.bytes();
        }
        return bytes;
    }
}

package io.tilefuse.model.tile;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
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
        return new Tile(
                box, types.stream().map(type -> Channel.allocate(type, cells)).toList());
    }

    public int cells() {
        return (int) shape.cells();
    }

    public Channel channel(int n) {
        return channels.get(n);
    }

    public List<Atom> types() {
        return channels.stream().map(Channel::type).toList();
    }

    public long bytes() {
        return channels.stream().mapToLong(Channel::bytes).sum();
    }
}

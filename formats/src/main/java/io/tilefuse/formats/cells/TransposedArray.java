package io.tilefuse.formats.cells;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An array that a file keeps with its axes in another order. */
public final class TransposedArray implements TiledArray {
    private final TiledArray stored;
    private final List<Integer> order;
    private final List<Integer> inverse;

    /** The axis {@code i} of the stored cells is this array's axis {@code order.get(i)}. */
    public TransposedArray(TiledArray stored, List<Integer> order) {
        this.stored = stored;
        this.order = order;
        this.inverse = IntStream.range(0, order.size()).mapToObj(order::indexOf).toList();
    }

    /** The order in which Fortran keeps this many axes. */
    public static List<Integer> reversal(int dimension) {
        return IntStream.range(0, dimension)
                .mapToObj(axis -> dimension - 1 - axis)
                .toList();
    }

    @Override
    public CellType cellType() {
        return stored.cellType();
    }

    @Override
    public Domain domain() {
        return stored.domain().select(inverse);
    }

    @Override
    public boolean hasHoles() {
        return stored.hasHoles();
    }

    @Override
    public Grid grid() {
        return new Grid(stored.grid().unit().select(inverse));
    }

    @Override
    public List<TileRef> tiles(Domain region) {
        return LazyLists.mapped(
                stored.tiles(region.select(order)),
                tile -> TileRef.of(tile.box().select(inverse), () -> transpose(tile.load())));
    }

    private Tile transpose(Tile tile) {
        if (order.equals(order.stream().sorted().toList())) {
            return tile;
        }
        Domain shape = tile.shape().select(inverse);
        long[] strides = tile.shape().strides();
        int[] steps = inverse.stream().mapToInt(axis -> (int) strides[axis]).toArray();
        List<Channel> channels = new ArrayList<>();
        for (Channel from : tile.channels()) {
            byte[] present = from.present();
            Channel mask = present == null ? null : transpose(new Channel(Atom.BOOL, present, null), shape, steps);
            channels.add(new Channel(
                    from.type(), transpose(from, shape, steps).values(), mask == null ? null : (byte[]) mask.values()));
        }
        return new Tile(shape, channels);
    }

    /** The steps say how far apart the stored cells lie along each axis of the shape. */
    private static Channel transpose(Channel from, Domain shape, int[] steps) {
        int cells = from.length();
        Channel to = Channel.allocate(from.type(), cells);
        long[] extents = shape.extents();
        int[] position = new int[steps.length];
        for (int cell = 0, source = 0; cell < cells; cell++) {
            to.set(cell, from.get(source));
            for (int axis = steps.length - 1; axis >= 0; axis--) {
                source += steps[axis];
                if (++position[axis] < extents[axis]) {
                    break;
                }
                source -= position[axis] * steps[axis];
                position[axis] = 0;
            }
        }
        return to;
    }
}

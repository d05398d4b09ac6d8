package io.tilefuse.model.array;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.AxisReordering;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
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

    /** The array whose axis {@code i} is axis {@code axes.get(i)} of the stored cells. */
    public static TransposedArray selecting(TiledArray stored, List<Integer> axes) {
        return new TransposedArray(
                stored, IntStream.range(0, axes.size()).mapToObj(axes::indexOf).toList());
    }

    /** The cells in the file's order. A query reads these, since its kernels take any order for nothing. */
    public TiledArray stored() {
        return stored;
    }

    /** For each of this array's axes, that of the stored cells. */
    public List<Integer> storedAxes() {
        return inverse;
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
        Domain shape = tile.shape().select(inverse);
        long[] stored = tile.shape().strides();
        long[] strides = inverse.stream().mapToLong(axis -> stored[axis]).toArray();
        return new Tile(
                shape,
                tile.channels().stream()
                        .map(from -> AxisReordering.of(from, strides, shape, from.type()))
                        .toList());
    }
}

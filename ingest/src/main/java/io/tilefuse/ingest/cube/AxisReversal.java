package io.tilefuse.ingest.cube;

import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns one of a variable's own axes round, as for a file whose latitudes run the other way. */
public record AxisReversal(int axis) implements Conversion {
    @Override
    public TiledArray apply(TiledArray cells, Metadata ofFile) {
        long last = cells.domain().hi(axis);
        UnaryOperator<Domain> mirrored = box -> box.with(axis, last - box.hi(axis), last - box.lo(axis));
        return new DerivedArray(cells, cells.cellType(), cells.hasHoles(), TileRef::load) {
            @Override
            public Grid grid() {
                return new Grid(mirrored.apply(cells.grid().unit()));
            }

            @Override
            public List<TileRef> tiles(Domain region) {
                return LazyLists.mapped(
                        cells.tiles(mirrored.apply(region)),
                        tile -> TileRef.of(mirrored.apply(tile.box()), () -> reversed(tile.load())));
            }
        };
    }

    private Tile reversed(Tile tile) {
        List<Channel> channels = new ArrayList<>();
        for (Channel from : tile.channels()) {
            byte[] present = from.present();
            channels.add(new Channel(
                    from.type(),
                    reverse(
                            from.values(),
                            Channel.allocate(from.type(), from.length()).values(),
                            tile.shape()),
                    present == null ? null : reverse(present, new byte[present.length], tile.shape())));
        }
        return new Tile(tile.shape(), channels);
    }

    private <T> T reverse(T from, T to, Domain shape) {
        int run = (int) shape.strides()[axis];
        int block = run * (int) shape.extent(axis);
        for (int start = 0; start < shape.cells(); start += block) {
            for (int done = 0; done < block; done += run) {
                System.arraycopy(from, start + done, to, start + block - run - done, run);
            }
        }
        return to;
    }
}

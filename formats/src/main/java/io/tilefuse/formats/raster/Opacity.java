package io.tilefuse.formats.raster;

import io.tilefuse.formats.cells.CachedArray;
import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes holes where a mask or an alpha band is 0. */
final class Opacity {
    private Opacity() {}

    /** The mask has one band for all, or one for each. */
    static TiledArray byMask(TiledArray cells, TiledArray mask) {
        TiledArray cached = new CachedArray(mask);
        int channels = cells.cellType().channels().size();
        return new DerivedArray(cells, cells.cellType(), true, source -> {
            List<byte[]> masks = Tiles.gather(cached, source.box()).channels().stream()
                    .map(Opacity::presence)
                    .toList();
            return masked(source.load(), channel -> masks.get(channel * masks.size() / channels));
        });
    }

    /** Alpha is the last band, and is itself never missing. */
    static TiledArray byAlpha(TiledArray cells) {
        int alpha = cells.cellType().channels().size() - 1;
        return new DerivedArray(cells, cells.cellType(), true, source -> {
            Tile tile = source.load();
            byte[] present = presence(tile.channel(alpha));
            byte[] all = new byte[present.length];
            Arrays.fill(all, (byte) 1);
            return masked(tile, channel -> channel == alpha ? all : present);
        });
    }

    private static byte[] presence(Channel opacity) {
        byte[] present = new byte[opacity.length()];
        for (int cell = 0; cell < present.length; cell++) {
            present[cell] = (byte) (opacity.get(cell) == 0 ? 0 : 1);
        }
        return present;
    }

    private static Tile masked(Tile tile, IntFunction<byte[]> presence) {
        return new Tile(
                tile.shape(),
                IntStream.range(0, tile.channels().size())
                        .mapToObj(n -> new Channel(
                                tile.channel(n).type(), tile.channel(n).values(), presence.apply(n)))
                        .toList());
    }
}

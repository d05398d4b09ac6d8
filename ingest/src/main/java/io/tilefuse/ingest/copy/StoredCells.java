package io.tilefuse.ingest.copy;

import io.tilefuse.ingest.cube.LayeredCanvas;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.stream.IntStream;

/** What becomes of the cells that an array has already, where files lie. Its holes are always filled. */
public enum StoredCells {
    /** They stay. */
    WIN,
    /** They stay where the files have a missing cell. */
    YIELD,
    /** The files have whole steps, which take the place of the stored ones, missing cells and all. */
    VANISH;

    /** Whether a stored cell stays, where a file lies that has a cell or lacks it. */
    boolean stay(boolean offered) {
        return this == WIN || (this == YIELD && !offered);
    }

    /** The files' cells, with the stored ones that stay. */
    Tile merge(LayeredCanvas canvas, TiledArray array) {
        Tile offered = canvas.tile();
        if (array.tiles(canvas.box()).isEmpty()) {
            return offered;
        }
        Tile stored = Tiles.gather(array, canvas.box());
        for (int n = 0; n < offered.channels().size(); n++) {
            Channel from = stored.channel(n);
            Channel to = offered.channel(n);
            byte[] present = to.present();
            for (int cell = 0; cell < offered.cells(); cell++) {
                if (from.has(cell) && (canvas.rankAt(n, cell) < 0 || stay(to.has(cell)))) {
                    to.set(cell, from.get(cell));
                    if (present != null) {
                        present[cell] = 1;
                    }
                }
            }
        }
        return new Tile(
                offered.shape(),
                offered.channels().stream().map(StoredCells::withoutFullMask).toList());
    }

    private static Channel withoutFullMask(Channel channel) {
        return IntStream.range(0, channel.length()).allMatch(channel::has)
                ? new Channel(channel.type(), channel.values(), null)
                : channel;
    }
}

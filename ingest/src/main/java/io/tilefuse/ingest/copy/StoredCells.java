package io.tilefuse.ingest.copy;

import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.ingest.cube.FileLayers;
import io.tilefuse.ingest.cube.LayeredCanvas;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What becomes of the cells that an array has already, where files lie. Its holes are always filled. */
public final class StoredCells {
    /** The files have whole steps, which take the place of the stored ones, missing cells and all. */
    public static final StoredCells VANISH = new StoredCells(file -> true, true);

    private final Predicate<FileLocation> overwrites;
    private final boolean wholeSteps;

    private StoredCells(Predicate<FileLocation> overwrites, boolean wholeSteps) {
        this.overwrites = overwrites;
        this.wholeSteps = wholeSteps;
    }

    /** They give way to the cells of some files, but never to a missing one. */
    public static StoredCells yieldingTo(Predicate<FileLocation> files) {
        return new StoredCells(files, false);
    }

    Contest against(FileLayers layers) {
        BitSet winners = new BitSet();
        IntStream.range(0, layers.files().size())
                .filter(rank -> overwrites.test(layers.files().get(rank).file()))
                .forEach(winners::set);
        return new Contest(winners, wholeSteps);
    }

    /** @param winners the ranks of the files that overwrite */
    record Contest(BitSet winners, boolean wholeSteps) {
        /** Whether a stored cell stays under the file of this rank, which has a cell there or lacks it. No file is -1. */
        boolean stays(int rank, boolean offered) {
            return rank < 0 || !winners.get(rank) || !(offered || wholeSteps);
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
                    if (from.has(cell) && stays(canvas.rankAt(n, cell), to.has(cell))) {
                        to.set(cell, from.get(cell));
                        if (present != null) {
                            present[cell] = 1;
                        }
                    }
                }
            }
            return new Tile(
                    offered.shape(),
                    offered.channels().stream()
                            .map(StoredCells::withoutFullMask)
                            .toList());
        }
    }

    private static Channel withoutFullMask(Channel channel) {
        return IntStream.range(0, channel.length()).allMatch(channel::has)
                ? new Channel(channel.type(), channel.values(), null)
                : channel;
    }
}

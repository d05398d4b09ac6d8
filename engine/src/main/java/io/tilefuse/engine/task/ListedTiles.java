package io.tilefuse.engine.task;

import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the tiles of a gather that goes through a list of places tile by tile, as that of stations does.
 *
 * <p>A block of such a list shares only its first and its last tile with other blocks. Those are kept for a while, since
 * the cache of tiles may turn them away. The others have no second reader, so a large gather borrows them.
 */
final class ListedTiles {
    private record TilePlace(TiledArray array, Domain box) {}

    /** A tile that the first of its readers loads, while the others wait. */
    private static final class SharedTile {
        private @Nullable Tile cells;

        synchronized Tile get(Supplier<Tile> loader) {
            if (cells == null) {
                cells = loader.get();
            }
            return cells;
        }
    }

    private final Gather gather;
    private final ReadAhead readAhead;
    private final long mostCachedScan;
    private final RecentValues<TilePlace, SharedTile> ends;

    ListedTiles(Gather gather, ReadAhead readAhead, Resources resources) {
        this.gather = gather;
        this.readAhead = readAhead;
        this.mostCachedScan = resources.mostCachedScan();
        this.ends = RecentValues.atMost(4 * resources.workers().threads());
    }

    /** The loads of one block. */
    final class BlockLoads implements AutoCloseable {
        private final GatherPlaces places;
        private final ReadAhead.TaskReads reads;
        private final int[] listedAxes;
        private final int tiles;
        private ReadAhead.@Nullable TaskReads loan;
        private @Nullable TileRef lent;

        private BlockLoads(GatherPlaces places, TiledArray array, ReadAhead.TaskReads reads) {
            this.places = places;
            this.reads = reads;
            this.listedAxes = readAhead.isWorthwhile() || array.asSource().isEmpty() ? new int[0] : listedAxes(places);
            this.tiles = listedAxes.length == 0
                    ? 0
                    : tilesInTurn(places, array.grid().unit(), listedAxes);
        }

        /** The cells last until another tile is asked for. */
        Tile load(TiledArray array, TileRef tile) {
            if (tiles == 0) {
                return reads.load(array, tile);
            }
            if (holdsAnEnd(tile.box())) {
                return shared(new TilePlace(array, tile.box())).get(() -> reads.load(array, tile));
            }
            double blocks = (double) gather.domain().cells() / places.cells();
            if (blocks * tiles * (double) tile.box().cells() * array.cellType().bytes() <= (double) mostCachedScan) {
                return reads.load(array, tile);
            }
            if (loan == null || !tile.equals(lent)) {
                close();
                loan = readAhead.forTask(1);
                lent = tile;
            }
            return loan.borrow(array, tile);
        }

        private boolean holdsAnEnd(Domain box) {
            return IntStream.of(0, 1)
                    .anyMatch(end -> IntStream.of(listedAxes).allMatch(axis -> {
                        long place = places.values()[axis][end * (places.values()[axis].length - 1)];
                        return place >= box.lo(axis) && place <= box.hi(axis);
                    }));
        }

        @Override
        public void close() {
            if (loan != null) {
                loan.close();
                loan = null;
            }
        }
    }

    /** @param array the one whose tiles the list may follow */
    BlockLoads of(GatherPlaces places, TiledArray array, ReadAhead.TaskReads reads) {
        return new BlockLoads(places, array, reads);
    }

    private synchronized SharedTile shared(TilePlace place) {
        return ends.get(place, SharedTile::new);
    }

    /** The axes of the source whose coordinates make a list: several that follow one axis of the block, and no other. */
    private static int[] listedAxes(GatherPlaces places) {
        return IntStream.range(0, places.block().dimension())
                .mapToObj(loop -> IntStream.range(0, places.values().length)
                        .filter(axis -> places.soleLoop(axis) == loop)
                        .toArray())
                .filter(axes -> axes.length > 1)
                .findFirst()
                .orElse(new int[0]);
    }

    /** How many tiles a list goes through, if it comes back to none of them, and else 0. */
    private static int tilesInTurn(GatherPlaces places, Domain tile, int[] axes) {
        Set<Long> seen = new HashSet<>();
        long last = 0;
        for (int step = 0; step < places.values()[axes[0]].length; step++) {
            long number = 0;
            for (int axis : axes) {
                number = (number << 20) + Math.floorDiv(places.values()[axis][step] - tile.lo(axis), tile.extent(axis));
            }
            if ((step == 0 || number != last) && !seen.add(number)) {
                return 0;
            }
            last = number;
        }
        return seen.size();
    }
}

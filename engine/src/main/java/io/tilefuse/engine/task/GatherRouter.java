package io.tilefuse.engine.task;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Sorts the places of a gather's block by the tile that holds them, so that each tile is visited once, and only if it
 * has a cell to give. There are two ways. Where each coordinate follows one axis of the block, as under a scale, a
 * tile's cells are a product of a few short lists. Other places are dealt into the boxes of the source's grid first.
 */
final class GatherRouter {
    private final GatherPlaces places;
    private final TiledArray source;
    private final BiConsumer<TileRef, GatherMoves> receiver;
    private final GatherMoves moves = new GatherMoves();

    private GatherRouter(GatherPlaces places, TiledArray source, BiConsumer<TileRef, GatherMoves> receiver) {
        this.places = places;
        this.source = source;
        this.receiver = receiver;
    }

    /** Hands each tile its moves, which last until the next one's. */
    static void route(GatherPlaces places, TiledArray source, BiConsumer<TileRef, GatherMoves> receiver) {
        places.hullWithin(source.domain()).ifPresent(hull -> new GatherRouter(places, source, receiver).route(hull));
    }

    private void route(Domain hull) {
        boolean separable = places.block().dimension() > 0
                && IntStream.range(0, hull.dimension()).allMatch(axis -> places.soleLoop(axis) >= -1);
        double scanned = (double) source.grid().count(hull)
                * (double) Arrays.stream(places.block().extents()).sum();
        if (separable && scanned <= 4.0 * places.cells()) {
            source.tiles(hull).forEach(this::routeProduct);
        } else if (!routeToOneTile(hull)) {
            long[][] coordinates = IntStream.range(0, hull.dimension())
                    .mapToObj(places::ofEachCell)
                    .toArray(long[][]::new);
            int[] cells = new int[places.cells()];
            Arrays.setAll(cells, cell -> cell);
            deal(coordinates, cells, 0, cells.length, hull);
        }
    }

    /** Says whether one tile has all the places, which then need no sorting. */
    private boolean routeToOneTile(Domain hull) {
        List<TileRef> tiles = source.grid().count(hull) == 1 ? source.tiles(hull) : List.of();
        Optional<int[]> offsets =
                tiles.size() == 1 ? places.offsetsIn(tiles.get(0).box()) : Optional.empty();
        offsets.ifPresent(each -> {
            moves.setToEach(each);
            hand(tiles.get(0));
        });
        return offsets.isPresent();
    }

    private void routeProduct(TileRef tile) {
        Domain box = tile.box();
        long[] tileStrides = box.strides();
        long[] blockStrides = places.block().strides();
        int[] loopOf = IntStream.range(0, box.dimension())
                .map(axis -> Math.max(0, places.soleLoop(axis)))
                .toArray();
        List<GatherMoves> lists = new ArrayList<>();
        for (int loop = 0; loop < blockStrides.length; loop++) {
            GatherMoves list = new GatherMoves();
            for (int step = 0; step < places.block().extent(loop); step++) {
                long offset = 0;
                for (int axis = 0; axis < loopOf.length && offset >= 0; axis++) {
                    if (loopOf[axis] == loop) {
                        long place = places.values()[axis][step * places.strides()[axis][loop]];
                        offset = place < box.lo(axis) || place > box.hi(axis)
                                ? -1
                                : offset + (place - box.lo(axis)) * tileStrides[axis];
                    }
                }
                if (offset >= 0) {
                    list.add((int) offset, (int) (step * blockStrides[loop]));
                }
            }
            lists.add(list);
        }
        moves.setToProduct(lists);
        hand(tile);
    }

    /** Partitions a run of cells as quicksort does, about the faces of the grid, until each part is in one box. */
    private void deal(long[][] coordinates, int[] cells, int from, int to, Domain region) {
        if (from == to) {
            return;
        }
        if (source.grid().count(region) == 1) {
            source.tiles(region).forEach(tile -> routeEach(coordinates, cells, from, to, tile));
            return;
        }
        List<Domain> halves = BoxCuts.onGrid(region, source.grid());
        int axis = Arrays.mismatch(region.origin(), halves.get(1).origin());
        long face = halves.get(1).lo(axis);
        long[] along = coordinates[axis];
        int middle = from;
        for (int n = from; n < to; n++) {
            int cell = cells[n];
            cells[n] = cells[middle];
            cells[middle] = cell;
            middle += along[cell] < face ? 1 : 0;
        }
        deal(coordinates, cells, from, middle, halves.get(0));
        deal(coordinates, cells, middle, to, halves.get(1));
    }

    private void routeEach(long[][] coordinates, int[] cells, int from, int to, TileRef tile) {
        Domain box = tile.box();
        long[] lo = box.origin();
        long[] extents = box.extents();
        moves.clear();
        for (int n = from; n < to; n++) {
            long offset = 0;
            for (int axis = 0; axis < lo.length && offset >= 0; axis++) {
                long place = coordinates[axis][cells[n]] - lo[axis];
                offset = place >= 0 && place < extents[axis] ? offset * extents[axis] + place : -1;
            }
            if (offset >= 0) {
                moves.add((int) offset, cells[n]);
            }
        }
        hand(tile);
    }

    private void hand(TileRef tile) {
        if (!moves.isEmpty()) {
            receiver.accept(tile, moves);
        }
    }
}

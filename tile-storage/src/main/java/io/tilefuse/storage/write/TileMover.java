package io.tilefuse.storage.write;

import io.tilefuse.model.array.TileCanvas;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.space.Relocation;
import io.tilefuse.model.space.Relocation.Run;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.Tiling;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.snapshot.ArrayVersion;
import io.tilefuse.storage.tiles.StoredTile;
import io.tilefuse.storage.tiling.DefaultGrid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Carries out a {@link Relocation}.
 *
 * <p>A tile holds its shape and not its place, so one that moves as a whole only gets a new entry in the index. Just the
 * tiles that a cut goes through are written again. Like a leaf of a B-tree, such a tile stretches to take in the new
 * steps, and splits once it would be twice as long as the grid. So late arrivals leave no trail of thin tiles.
 */
final class TileMover {
    private final Relocation relocation;
    private final Grid grid;
    private final ArrayDraft draft;

    private TileMover(Relocation relocation, Grid grid, ArrayDraft draft) {
        this.relocation = relocation;
        this.grid = grid;
        this.draft = draft;
    }

    static ArrayVersion move(ArrayVersion array, ArrayType type, Relocation relocation, Staging staging) {
        Grid grid = gridAfter(array, type, relocation);
        ArrayDraft draft = new ArrayDraft(array.with(array.entry().over(relocation.domain(), grid)), staging);
        if (!relocation.leaves(array.domain())) {
            List<StoredTile> moving = array.index().search(array.domain()).stream()
                    .filter(tile -> !relocation.leaves(tile.box()))
                    .toList();
            // All leave before any arrives, since one may take the very box of another.
            moving.forEach(draft::lift);
            TileMover mover = new TileMover(relocation, grid, draft);
            for (StoredTile tile : moving) {
                if (!mover.moveWhole(tile)) {
                    staging.retire(tile.id());
                    mover.rewrite(tile);
                }
            }
        }
        return draft.current();
    }

    /** The grid follows the end of each axis, where the next steps are likely to come. */
    private static Grid gridAfter(ArrayVersion array, ArrayType type, Relocation relocation) {
        long[] anchor = array.grid().unit().origin();
        Arrays.setAll(anchor, axis -> {
            List<Run> runs = relocation.runs().get(axis);
            return anchor[axis] + runs.get(runs.size() - 1).shift();
        });
        Grid moved = new Grid(array.grid().unit().movedTo(anchor));
        return array.layout().tiling() instanceof Tiling.Default
                ? DefaultGrid.afterGrowth(moved, array.domain(), relocation.domain(), type)
                : moved;
    }

    private boolean moveWhole(StoredTile tile) {
        List<Interval> place = new ArrayList<>();
        for (int axis = 0; axis < tile.box().dimension(); axis++) {
            List<Run> runs = relocation.within(tile.box(), axis);
            if (runs.size() != 1 || !runs.get(0).from().equals(tile.box().interval(axis))) {
                return false;
            }
            place.add(runs.get(0).to());
        }
        draft.index(new StoredTile(
                tile.source(), tile.store(), tile.id(), Domain.of(place), tile.storedBytes(), tile.summaries()));
        return true;
    }

    private void rewrite(StoredTile tile) {
        List<List<List<Run>>> stretches = IntStream.range(0, tile.box().dimension())
                .mapToObj(axis -> stretches(
                        relocation.within(tile.box(), axis), 2 * grid.unit().extent(axis)))
                .toList();
        for (List<List<Run>> successor : product(stretches)) {
            Tile cells = tile.load();
            Map<Domain, Tile> parts = new HashMap<>();
            for (List<Run> part : product(successor)) {
                Domain from = Domain.of(part.stream().map(Run::from).toList());
                parts.put(Domain.of(part.stream().map(Run::to).toList()), Tiles.crop(cells, tile.box(), from));
            }
            Domain box = parts.keySet().stream().reduce(Domain::hull).orElseThrow();
            TileCanvas canvas = new TileCanvas(box, tile.source().channels(), false);
            parts.forEach((place, part) -> canvas.paste(part, place));
            draft.add(box, canvas.tile());
        }
    }

    /** Groups neighbouring runs, as long as a group with its gaps is not too long. */
    private static List<List<Run>> stretches(List<Run> runs, long longest) {
        List<List<Run>> groups = new ArrayList<>();
        int first = 0;
        for (int n = 1; n <= runs.size(); n++) {
            if (n == runs.size() || runs.get(n).to().hi() - runs.get(first).to().lo() >= longest) {
                groups.add(runs.subList(first, n));
                first = n;
            }
        }
        return groups;
    }

    /** Every way to take one item from each list. */
    private static <T> List<List<T>> product(List<List<T>> lists) {
        List<List<T>> ways = List.of(List.of());
        for (List<T> list : lists) {
            ways = ways.stream()
                    .flatMap(way -> list.stream()
                            .map(item ->
                                    Stream.concat(way.stream(), Stream.of(item)).toList()))
                    .toList();
        }
        return ways;
    }
}

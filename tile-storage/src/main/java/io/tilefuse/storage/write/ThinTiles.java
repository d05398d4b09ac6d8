package io.tilefuse.storage.write;

import io.tilefuse.model.array.TileCanvas;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.storage.snapshot.ArrayVersion;
import io.tilefuse.storage.tiles.StoredTile;
import io.tilefuse.storage.tiling.BoxSets;
import io.tilefuse.storage.tiling.MergePolicy;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Merges the thin tiles that appends leave in the boxes of the default grid.
 *
 * <p>Each box of the grid is dealt with alone, so memory stays at a few tiles. {@link MergePolicy} says when and what.
 * A tile from before the grid last changed may reach out of the box. It is first cut along the grid, so that its other
 * parts join their own boxes in turn.
 */
final class ThinTiles {
    private ThinTiles() {}

    /** Merges what has become due around the boxes just written. */
    static void merge(ArrayDraft draft, List<Domain> written) {
        ArrayVersion array = draft.current();
        Grid grid = array.grid();
        Set<Domain> slots = new LinkedHashSet<>();
        for (Domain box : written) {
            if (box.cells() < grid.unit().cells()) {
                slots.add(BoxSets.gridBoxAround(grid, box));
            }
        }
        for (Domain slot : slots) {
            List<StoredTile> tiles = array.index().search(slot);
            Optional<Domain> due =
                    MergePolicy.due(slot, tiles.stream().map(StoredTile::box).toList());
            if (due.isEmpty()) {
                continue;
            }
            Domain target = due.get();
            List<StoredTile> parts =
                    tiles.stream().filter(tile -> tile.box().intersects(target)).toList();
            parts.forEach(draft::remove);
            Optional<StoredTile> merged = draft.add(
                    target,
                    TileCanvas.of(target, parts.get(0).source().channels(), parts)
                            .tile());
            if (keepOverhangs(draft, grid, target, parts)) {
                array = draft.current(); // other slots held parts of those tiles
            } else {
                merged.ifPresent(tile -> tile.source().store().merges().note(tile, parts));
            }
        }
    }

    /** Stores what lies outside the target as tiles of its own, and tells whether there was any. */
    private static boolean keepOverhangs(ArrayDraft draft, Grid grid, Domain target, List<StoredTile> parts) {
        List<StoredTile> overhanging =
                parts.stream().filter(part -> !target.contains(part.box())).toList();
        for (StoredTile part : overhanging) {
            Tile cells = part.load();
            for (Domain piece : grid.cut(part.box())) {
                if (!target.contains(piece)) {
                    draft.add(piece, Tiles.crop(cells, part.box(), piece));
                }
            }
        }
        return !overhanging.isEmpty();
    }
}

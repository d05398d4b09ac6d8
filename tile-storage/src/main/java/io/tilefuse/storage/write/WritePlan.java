package io.tilefuse.storage.write;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tile.Tiling;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.snapshot.ArrayVersion;
import io.tilefuse.storage.tiles.StoredTile;
import io.tilefuse.storage.tiling.BoxSets;
import io.tilefuse.storage.tiling.Cutting;
import io.tilefuse.storage.tiling.DefaultGrid;
import io.tilefuse.storage.tiling.Tilings;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Function;

/**
 * Which tiles one write makes.
 *
 * @param start the array with its new domain and layout, before any tile is put
 * @param region outside which the cells stay as they are
 * @param rewritten old tiles, each to be replaced by one with the same box
 * @param territory new tiles where the start has none
 * @param mayLeaveThinTiles whether the new tiles may share a box of the default grid with others
 */
record WritePlan(
        ArrayVersion start, Domain region, List<StoredTile> rewritten, Cutting territory, boolean mayLeaveThinTiles) {
    /** Fills an array that has no tiles yet. */
    static WritePlan insert(ArrayVersion empty, Cutting cutting) {
        return new WritePlan(empty, empty.domain(), List.of(), cutting, false);
    }

    static WritePlan update(ArrayVersion array, ArrayType type, Domain region) {
        List<StoredTile> touched = array.index().search(region);
        List<Domain> gaps =
                BoxSets.subtract(region, touched.stream().map(StoredTile::box).toList());
        Domain domain = array.domain().hull(region);
        int cellBytes = array.cellType().bytes();
        Tiling tiling = array.layout().tiling();
        if (tiling instanceof Tiling.Default) {
            Grid grid = DefaultGrid.afterGrowth(array.grid(), array.domain(), domain, type);
            return new WritePlan(
                    array.with(array.entry().over(domain, grid)), region, touched, Cutting.along(grid, gaps), true);
        }
        Cutting territory = Tilings.cutTerritory(tiling, gaps, cellBytes);
        Grid grid = territory.coarserOf(array.grid());
        return new WritePlan(array.with(array.entry().over(domain, grid)), region, touched, territory, false);
    }

    static WritePlan retile(ArrayVersion array, Layout layout) {
        Cutting cutting =
                Tilings.cut(layout.tiling(), array.domain(), array.cellType().bytes());
        ArrayVersion empty = array.with(ArrayEntry.empty(array.oid(), array.domain(), layout, cutting.grid())
                .withImportOptions(array.importOptions()));
        if (!array.hasHoles()) {
            return insert(empty, cutting);
        }
        return insert(
                empty,
                cutting.onlyMeeting(
                        region -> array.tiles(region).stream().map(TileRef::box).toList()));
    }

    WritePlan confinedTo(Function<Domain, List<Domain>> occupiedWithin) {
        return new WritePlan(start, region, rewritten, territory.onlyMeeting(occupiedWithin), mayLeaveThinTiles);
    }

    List<Domain> boxes() {
        List<Domain> fresh = territory.boxes();
        int size = Math.addExact(rewritten.size(), fresh.size());
        return new AbstractList<>() {
            @Override
            public Domain get(int n) {
                return n < rewritten.size() ? rewritten.get(n).box() : fresh.get(n - rewritten.size());
            }

            @Override
            public int size() {
                return size;
            }
        };
    }
}

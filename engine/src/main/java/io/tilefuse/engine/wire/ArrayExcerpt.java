package io.tilefuse.engine.wire;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.TileAddress;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/**
 * The parts of an array that a parcel's tasks look up.
 *
 * @param number names the array in the report
 */
public record ArrayExcerpt(
        int number, List<Atom> channels, Domain domain, boolean hasHoles, Domain gridUnit, List<Window> windows)
        implements ParcelInput {
    private static final int RECENT = 8;

    /** All the tiles that meet a region. */
    public record Window(Domain region, List<ShippedTile> tiles) implements Serializable {}

    /** Whether one of the last few windows holds the region, as it does for a table that every task reads. */
    public boolean showedLately(Domain region) {
        return windows.subList(Math.max(0, windows.size() - RECENT), windows.size()).stream()
                .anyMatch(window -> window.region.contains(region));
    }

    /** The array again, as far as it is here. */
    public TiledArray open(Function<TileAddress, TileRef> reader) {
        return new Opened(
                this,
                windows.stream()
                        .map(window -> window.tiles.stream()
                                .map(tile -> tile.open(reader))
                                .toList())
                        .toList());
    }

    private static final class Opened implements TiledArray {
        private final ArrayExcerpt excerpt;
        private final List<List<TileRef>> tilesOfWindow;

        /** One thread runs the tasks in the order in which they were packed, so the next window is near the last. */
        private int last;

        Opened(ArrayExcerpt excerpt, List<List<TileRef>> tilesOfWindow) {
            this.excerpt = excerpt;
            this.tilesOfWindow = tilesOfWindow;
        }

        @Override
        public CellType cellType() {
            return StructType.numbered(excerpt.channels);
        }

        @Override
        public Domain domain() {
            return excerpt.domain;
        }

        @Override
        public boolean hasHoles() {
            return excerpt.hasHoles;
        }

        @Override
        public Grid grid() {
            return new Grid(excerpt.gridUnit);
        }

        /** To answer with no tiles for a region that was not sent would turn its cells into zeros, so that fails. */
        @Override
        public List<TileRef> tiles(Domain region) {
            int count = tilesOfWindow.size();
            for (int step = 0; step < count; step++) {
                int n = Math.floorMod(last - RECENT + step, count);
                if (excerpt.windows.get(n).region.contains(region)) {
                    last = n;
                    return tilesOfWindow.get(n).stream()
                            .filter(tile -> tile.box().intersects(region))
                            .toList();
                }
            }
            throw new IllegalStateException("a task reads " + region + ", which was not sent with it");
        }
    }
}

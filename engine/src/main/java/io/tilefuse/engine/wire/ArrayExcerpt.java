package io.tilefuse.engine.wire;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.SourceAddress;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.TileRef;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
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

    /** The way to all the tiles that meet a region. */
    public sealed interface Window extends Serializable {
        Domain region();

        OpenWindow open(CellFinder finder);
    }

    /** The tiles are listed one by one. */
    public record TileWindow(Domain region, List<ShippedTile> tiles) implements Window {
        @Override
        public OpenWindow open(CellFinder finder) {
            List<TileRef> opened =
                    tiles.stream().map(tile -> tile.open(finder::tile)).toList();
            return new OpenWindow(
                    part -> opened.stream()
                            .filter(tile -> tile.box().intersects(part))
                            .toList(),
                    Optional.empty());
        }
    }

    /** The executor opens the source, and finds the tiles itself. */
    public record SourceWindow(Domain region, SourceAddress address) implements Window {
        @Override
        public OpenWindow open(CellFinder finder) {
            ArraySource source = finder.source(address);
            return new OpenWindow(source::tiles, Optional.of(source));
        }
    }

    /** What a window becomes when it has arrived. */
    public record OpenWindow(Function<Domain, List<TileRef>> tiles, Optional<ArraySource> source) {}

    /** Whether one of the last few windows holds the region, as it does for a table that every task reads. */
    public boolean showedLately(Domain region) {
        return windows.subList(Math.max(0, windows.size() - RECENT), windows.size()).stream()
                .anyMatch(window -> window.region().contains(region));
    }

    /** The array again, as far as it is here. */
    public TiledArray open(CellFinder finder) {
        return new Opened(
                this, windows.stream().map(window -> window.open(finder)).toList());
    }

    private static final class Opened implements TiledArray {
        private final ArrayExcerpt excerpt;
        private final List<OpenWindow> windows;
        private final Optional<ArraySource> source;

        /** One thread runs the tasks in the order in which they were packed, so the next window is near the last. */
        private int last;

        Opened(ArrayExcerpt excerpt, List<OpenWindow> windows) {
            this.excerpt = excerpt;
            this.windows = windows;
            this.source =
                    windows.stream().flatMap(window -> window.source.stream()).findFirst();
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

        /** The source that this is a part of, if it was opened here. Tasks read ahead as it wishes. */
        @Override
        public Optional<ArraySource> asSource() {
            return source;
        }

        /** To answer with no tiles for a region that was not sent would turn its cells into zeros, so that fails. */
        @Override
        public List<TileRef> tiles(Domain region) {
            int count = windows.size();
            for (int step = 0; step < count; step++) {
                int n = Math.floorMod(last - RECENT + step, count);
                if (excerpt.windows.get(n).region().contains(region)) {
                    last = n;
                    return windows.get(n).tiles.apply(region);
                }
            }
            throw new IllegalStateException("a task reads " + region + ", which was not sent with it");
        }
    }
}

package io.tilefuse.formats.cells;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;

/** Keeps the tiles that were loaded last, for a query whose slabs cut across a file's chunks. */
public final class CachedArray extends DerivedArray {
    public CachedArray(TiledArray source) {
        this(source, new RecentValues<>(Tile::bytes));
    }

    private CachedArray(TiledArray source, RecentValues<Domain, Tile> recent) {
        super(source, source.cellType(), source.hasHoles(), tile -> recent.get(tile.box(), tile::load));
    }
}

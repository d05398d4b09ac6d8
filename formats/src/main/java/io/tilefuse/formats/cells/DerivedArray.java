package io.tilefuse.formats.cells;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.List;
import java.util.function.Function;

/** An array with the domain and the tiling of another, whose tiles are made from the other's. */
public class DerivedArray implements TiledArray {
    private final TiledArray source;
    private final CellType cellType;
    private final boolean hasHoles;
    private final Function<TileRef, Tile> derive;

    public DerivedArray(TiledArray source, CellType cellType, boolean hasHoles, Function<TileRef, Tile> derive) {
        this.source = source;
        this.cellType = cellType;
        this.hasHoles = hasHoles;
        this.derive = derive;
    }

    @Override
    public CellType cellType() {
        return cellType;
    }

    @Override
    public Domain domain() {
        return source.domain();
    }

    @Override
    public boolean hasHoles() {
        return hasHoles;
    }

    @Override
    public Grid grid() {
        return source.grid();
    }

    @Override
    public List<TileRef> tiles(Domain region) {
        return LazyLists.mapped(source.tiles(region), tile -> TileRef.of(tile.box(), () -> derive.apply(tile)));
    }
}

package io.tilefuse.model.array;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.List;

/** Parts of tiles and of arrays. Cells are not copied where a tile is wanted as it is. */
public final class Tiles {
    private Tiles() {}

    /** A part of the tile that lies at {@code box}. */
    public static Tile crop(Tile tile, Domain box, Domain part) {
        return box.equals(part)
                ? tile
                : new TileCanvas(part, tile.types(), true).paste(tile, box).tile();
    }

    /** The cells of a region as one tile, with holes where the array has no tile. */
    public static Tile gather(TiledArray array, Domain region) {
        List<TileRef> tiles = array.tiles(region);
        return tiles.size() == 1 && tiles.get(0).box().contains(region)
                ? crop(tiles.get(0).load(), tiles.get(0).box(), region)
                : TileCanvas.of(region, array.cellType().channels(), tiles).tile();
    }
}

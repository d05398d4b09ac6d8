package io.tilefuse.ingest.copy;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Tiles that are to be made.
 *
 * @param background has their grid, and the cells that a tile keeps where no file covers it
 * @param boxes the places of the tiles
 * @param receiver takes each tile that a file meets, on any thread
 */
public record TileSink(TiledArray background, List<Domain> boxes, BiConsumer<Domain, Tile> receiver) {}

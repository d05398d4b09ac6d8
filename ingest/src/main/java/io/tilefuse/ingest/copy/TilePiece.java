package io.tilefuse.ingest.copy;

import io.tilefuse.model.array.TileCanvas;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;

/**
 * Some cells on their way to a tile.
 *
 * @param place where the cells lie
 * @param part the part of that place which counts
 * @param firstChannel of the tile's channels, the one that the cells' first channel is
 */
record TilePiece(Tile cells, Domain place, Domain part, int firstChannel) {
    void pasteOn(TileCanvas canvas) {
        canvas.paste(cells, place, part, firstChannel);
    }
}

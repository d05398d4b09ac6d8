package io.tilefuse.ingest.copy;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;

/**
 * Some cells on their way to a tile.
 *
 * @param place where the cells lie
 * @param part the part of that place which counts
 * @param firstChannel of the tile's channels, the one that the cells' first channel is
 * @param rank of their file, where files overlap
 */
record TilePiece(Tile cells, Domain place, Domain part, int firstChannel, int rank) {}

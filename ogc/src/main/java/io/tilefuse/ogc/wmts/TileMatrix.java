package io.tilefuse.ogc.wmts;

/**
 * One scale of a set, as its capabilities state it.
 *
 * @param pixel the side of one, in the unit of the system
 * @param columns of tiles
 */
public record TileMatrix(
        String name, double pixel, double west, double north, int tileWidth, int tileHeight, long columns, long rows) {}

package io.tilefuse.views.maps;

import io.tilefuse.formats.picture.ColourRange;
import io.tilefuse.model.space.Sampling;
import java.util.BitSet;
import java.util.Optional;

/** A way to cut a plane into map tiles, at several levels. Level 0 is one tile, and each further one doubles the scale. */
public interface TileGrid {
    /** Of a tile, in pixels. */
    int SIDE = ColourRange.SAMPLE_SIDE;

    /** The level with the most detail. */
    int deepestLevel();

    /** Whether the grid has such a tile. */
    boolean has(int level, long column, long row);

    /** What a tile shows, or empty if it lies beside the array. */
    Optional<Footprint> footprint(int level, long column, long row);

    /**
     * The cells under a tile's pixels.
     *
     * @param sampling rows and columns from the tile's top left corner, which need not fill it
     * @param outside those cells of the sample that only stand in for a pixel beside the array
     */
    record Footprint(Sampling sampling, BitSet outside) {}
}

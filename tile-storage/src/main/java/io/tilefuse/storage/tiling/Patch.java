package io.tilefuse.storage.tiling;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.Arrays;

/** A region that is cut along one grid. */
record Patch(Domain region, Grid grid) {
    /** A region that is one tile. */
    static Patch whole(Domain region) {
        return new Patch(region, new Grid(region));
    }

    /** A region cut, from its own corner, into tiles of at most these extents. */
    static Patch fromCorner(Domain region, long[] extents) {
        long[] within = new long[extents.length];
        Arrays.setAll(within, axis -> Math.min(extents[axis], region.extent(axis)));
        return new Patch(region, new Grid(Domain.ofExtents(within).movedTo(region.origin())));
    }

    /** The most cells that one of the tiles can have. */
    long largestTile() {
        long[] extents = new long[region.dimension()];
        Arrays.setAll(extents, axis -> Math.min(grid.unit().extent(axis), region.extent(axis)));
        return Domain.ofExtents(extents).cells();
    }
}

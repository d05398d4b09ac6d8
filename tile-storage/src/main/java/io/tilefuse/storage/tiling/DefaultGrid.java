package io.tilefuse.storage.tiling;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.type.ArrayType;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The grid of an array with no tiling clause: tiles of about a megabyte, as near to cubes as the array allows, so that
 * a slice along any axis reads about the same share of it. Extents are powers of two and the anchor never moves, so the
 * grids that an array has as it grows nest in each other.
 */
public final class DefaultGrid {
    public static final long TILE_BYTES = 1 << 20;

    /** Kernels run along the last axis, and need rows long enough for their vectors. */
    private static final long LEAST_ROW = 64;

    private DefaultGrid() {}

    static Grid of(Domain domain, int cellBytes) {
        long[] anchor = domain.origin();
        // Any point of the grid will do, and one near zero keeps the unit within the range of coordinates.
        Arrays.setAll(anchor, axis -> anchor[axis] % (Domain.MOST_COORDINATE / 2));
        return grid(anchor, domain.extents(), cellBytes);
    }

    /**
     * The grid for new territory. An update that lengthens just one axis is an append, and more will follow: that axis
     * counts as being as long as the type lets it become.
     */
    public static Grid afterGrowth(Grid grid, Domain before, Domain after, ArrayType type) {
        int[] grown = IntStream.range(0, after.dimension())
                .filter(axis -> after.extent(axis) > before.extent(axis))
                .toArray();
        if (grown.length == 0) {
            return grid;
        }
        long[] extents = after.extents();
        if (grown.length == 1) {
            Interval bounds = type.axes().get(grown[0]).bounds();
            extents[grown[0]] = bounds.isBounded() ? Math.max(bounds.extent(), extents[grown[0]]) : Long.MAX_VALUE;
        }
        return grid(grid.unit().origin(), extents, type.cellType().bytes());
    }

    private static Grid grid(long[] anchor, long[] extents, int cellBytes) {
        long[] tile = new long[extents.length];
        Arrays.fill(tile, 1);
        for (int axis = nextToDouble(tile, extents); axis >= 0; axis = nextToDouble(tile, extents)) {
            tile[axis] *= 2;
            if (cellsWithin(tile, extents) * cellBytes > TILE_BYTES) {
                tile[axis] /= 2;
                break;
            }
        }
        return new Grid(Domain.ofExtents(tile).movedTo(anchor));
    }

    /** The shortest side that does not yet span its axis, the later of equals; or -1 if all do. */
    private static int nextToDouble(long[] tile, long[] extents) {
        int last = tile.length - 1;
        if (tile[last] < Math.min(LEAST_ROW, extents[last])) {
            return last;
        }
        int shortest = -1;
        for (int axis = last; axis >= 0; axis--) {
            if (tile[axis] < extents[axis] && (shortest < 0 || tile[axis] < tile[shortest])) {
                shortest = axis;
            }
        }
        return shortest;
    }

    private static long cellsWithin(long[] tile, long[] extents) {
        long cells = 1;
        for (int axis = 0; axis < tile.length; axis++) {
            cells *= Math.min(tile[axis], extents[axis]);
        }
        return cells;
    }
}

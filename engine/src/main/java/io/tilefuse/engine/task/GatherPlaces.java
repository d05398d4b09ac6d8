package io.tilefuse.engine.task;

import io.tilefuse.model.plan.Access;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.TileRef;
import java.util.List;
import java.util.Optional;

/**
 * The coordinates that a gather reads at, for each cell of one block.
 *
 * @param values for each axis of the source, its coordinates
 * @param strides for each axis of the source, where a step along each axis of the block leads in those; 0 if the
 *     coordinate does not depend on it
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record GatherPlaces(Domain block, long[][] values, int[][] strides) {
    /** Fetches a block's coordinates from the stages that compute them. */
    static GatherPlaces of(Domain block, List<Access> coordinates, List<Feed> feeds) {
        long[][] values = new long[coordinates.size()][];
        int[][] strides = new int[values.length][block.dimension()];
        for (int n = 0; n < values.length; n++) {
            Access coordinate = coordinates.get(n);
            Domain region = coordinate.image(block);
            values[n] = dense(feeds.get(n), region);
            long[] own = region.strides();
            for (int axis = 0; axis < own.length; axis++) {
                for (int loop = 0; loop < block.dimension(); loop++) {
                    strides[n][loop] +=
                            (int) (coordinate.coordinates().get(axis).factor(loop) * own[axis]);
                }
            }
        }
        return new GatherPlaces(block, values, strides);
    }

    private static long[] dense(Feed feed, Domain region) {
        List<TileRef> tiles = feed.array().tiles(region);
        if (tiles.get(0).box().equals(region)) {
            return (long[]) tiles.get(0).load().channel(feed.channel()).values();
        }
        long[] all = new long[(int) region.cells()];
        for (TileRef tile : tiles) {
            Object cells = tile.load().channel(feed.channel()).values();
            Domain shared = region.intersection(tile.box()).orElseThrow();
            for (Domain run :
                    Grid.slabs(shared, unbroken(shared, tile.box(), region)).cut(shared)) {
                System.arraycopy(cells, offset(run, tile.box()), all, offset(run, region), (int) run.cells());
            }
        }
        return all;
    }

    /** How many cells of a part follow each other in both of two boxes that hold it. */
    private static long unbroken(Domain part, Domain one, Domain other) {
        int axis = part.dimension() - 1;
        long cells = part.extent(axis);
        while (axis > 0 && part.extent(axis) == one.extent(axis) && part.extent(axis) == other.extent(axis)) {
            cells *= part.extent(--axis);
        }
        return cells;
    }

    private static int offset(Domain part, Domain whole) {
        long offset = 0;
        for (int axis = 0; axis < whole.dimension(); axis++) {
            offset = offset * whole.extent(axis) + part.lo(axis) - whole.lo(axis);
        }
        return (int) offset;
    }

    int cells() {
        return (int) block.cells();
    }

    /** The box around the places that lie in a domain, if any may. */
    Optional<Domain> hullWithin(Domain domain) {
        long[] lo = new long[values.length];
        long[] hi = new long[values.length];
        for (int axis = 0; axis < values.length; axis++) {
            long least = Long.MAX_VALUE;
            long greatest = Long.MIN_VALUE;
            for (long value : values[axis]) {
                least = Math.min(least, value);
                greatest = Math.max(greatest, value);
            }
            lo[axis] = Math.max(least, domain.lo(axis));
            hi[axis] = Math.min(greatest, domain.hi(axis));
            if (lo[axis] > hi[axis]) {
                return Optional.empty();
            }
        }
        return Optional.of(Domain.of(lo, hi));
    }

    /** The one axis of the block that a coordinate changes along: -1 if there is none, and -2 if there are several. */
    int soleLoop(int axis) {
        int sole = -1;
        for (int loop = 0; loop < block.dimension(); loop++) {
            if (strides[axis][loop] != 0 && block.extent(loop) > 1) {
                sole = sole == -1 ? loop : -2;
            }
        }
        return sole;
    }

    /** Where in a tile the place of each cell lies, if they all lie in it. */
    Optional<int[]> offsetsIn(Domain tile) {
        int[] offsets = new int[cells()];
        long[] tileStrides = tile.strides();
        long shared = 0;
        long outside = 0;
        for (int axis = 0; axis < values.length; axis++) {
            long lo = tile.lo(axis);
            long hi = tile.hi(axis);
            long stride = tileStrides[axis];
            long[] along = values[axis].length == 1 ? values[axis] : ofEachCell(axis);
            for (long place : along) {
                outside |= (place - lo) | (hi - place);
            }
            if (along.length == 1) {
                shared += (along[0] - lo) * stride;
                continue;
            }
            for (int cell = 0; cell < offsets.length; cell++) {
                offsets[cell] += (int) ((along[cell] - lo) * stride);
            }
        }
        for (int cell = 0; cell < offsets.length; cell++) {
            offsets[cell] += (int) shared;
        }
        return outside < 0 ? Optional.empty() : Optional.of(offsets);
    }

    /** One coordinate of every cell of the block. */
    long[] ofEachCell(int axis) {
        if (values[axis].length == cells()) {
            return values[axis];
        }
        long[] all = new long[cells()];
        spread(axis, 0, 0, all, 0);
        return all;
    }

    private int spread(int axis, int loop, int from, long[] all, int to) {
        int next = to;
        int stride = strides[axis][loop];
        int extent = (int) block.extent(loop);
        for (int step = 0; step < extent; step++) {
            if (loop == block.dimension() - 1) {
                all[next++] = values[axis][from + step * stride];
            } else {
                next = spread(axis, loop + 1, from + step * stride, all, next);
            }
        }
        return next;
    }
}

package io.tilefuse.storage.tiling;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Deals an array's tiles over the stores like cards, in the order of a Hilbert curve through its grid. A window covers a
 * few long stretches of that curve, and each stretch is dealt evenly.
 *
 * <p>The curve runs through the last two axes, and each step along another axis deals the same plane from the next store
 * on. One curve through all axes would serve a cube's maps badly: a plane cuts it into pieces of two or four tiles,
 * which keep falling on the same stores.
 *
 * <p>The index records where a tile went, so nothing depends on getting the same answer again.
 */
public final class Declustering {
    private final Domain unit;
    private final long first;

    /** Those along which there is more than one tile. */
    private final int[] axes;

    /** @param first the store of the first tile, before wrapping round. It keeps small arrays from all sharing one. */
    public Declustering(Grid grid, Domain domain, long first) {
        this.unit = grid.unit();
        this.first = first;
        Domain steps = grid.steps(domain);
        axes = IntStream.range(0, domain.dimension())
                .filter(axis -> steps.extent(axis) > 1)
                .toArray();
    }

    /** Tiles that share a box of the grid, as the thin ones of appends do, are dealt on from that box's store. */
    public int storeOf(Domain tile, int stores) {
        if (stores == 1) {
            return 0;
        }
        long[] box = Arrays.stream(axes)
                .mapToLong(axis -> Math.floorDiv(tile.lo(axis) - unit.lo(axis), unit.extent(axis)))
                .toArray();
        int outer = box.length < 2 ? box.length : box.length - 2;
        long inPlane = box.length < 2 ? 0 : HilbertCurve.position(box[outer], box[outer + 1]);
        long inBox = IntStream.range(0, tile.dimension())
                .mapToLong(axis -> Math.floorMod(tile.lo(axis) - unit.lo(axis), unit.extent(axis)) / tile.extent(axis))
                .sum();
        return Math.floorMod(first + Arrays.stream(box, 0, outer).sum() + inPlane + inBox, stores);
    }
}

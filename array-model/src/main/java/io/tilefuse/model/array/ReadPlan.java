package io.tilefuse.model.array;

import io.tilefuse.model.space.Domain;
import java.util.List;

/**
 * How one run of a query is going to read an array. It is a forecast: it bears on how often a tile is decoded, and never
 * on a cell.
 *
 * @param memory how many bytes the array may keep for the run
 * @param spill takes what does not fit, and is closed with the run
 */
public record ReadPlan(List<ReadPass> passes, long memory, TileSpill spill) {
    /** One stage's reading of a region of the array's domain. */
    public record ReadPass(Domain region, ReadManner manner) {}

    /** How often a pass reads a cell. */
    public enum ReadManner {
        /** Every cell, once. */
        ONCE,
        /** Every cell, and some again soon after, as a stencil does. */
        OVERLAPPING,
        /** Every cell, several times and far apart, as a percentile does. */
        REPEATED,
        /** Only some cells, any number of times. */
        SCATTERED
    }

    public boolean has(ReadManner manner) {
        return passes.stream().anyMatch(pass -> pass.manner == manner);
    }

    /** How many cells of a box are sure to be read, each counting once for each pass. */
    public long cellsTakenOf(Domain box) {
        long cells = 0;
        for (ReadPass pass : passes) {
            cells += pass.manner == ReadManner.SCATTERED
                    ? 0
                    : pass.region.intersection(box).map(Domain::cells).orElse(0L);
        }
        return cells;
    }
}

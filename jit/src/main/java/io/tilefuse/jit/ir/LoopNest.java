package io.tilefuse.jit.ir;

import java.util.List;

/**
 * A lowered program. Its streams are numbered through the ports and on through the scratch.
 *
 * @param arguments how many of the scalars the caller gives; {@code perCall} computes the rest
 * @param perRow runs first on each strip, as if that had one column
 * @param stripCells the most cells that a strip may have
 */
public record LoopNest(
        List<CallerStream> ports,
        List<ScratchStream> scratch,
        int arguments,
        int scalars,
        List<LoopUse> perCall,
        List<LoopUse> perRow,
        List<LoopUse> perCell,
        int stripCells) {
    /** No strip is longer. This bounds a strip's integer sums, and the rounding error of its floating ones. */
    public static final int LONGEST_STRIP = 4096;

    /** The different loops over cells, in the order of first use. */
    public List<Loop> distinctLoops() {
        return perCell.stream().map(LoopUse::loop).distinct().toList();
    }
}

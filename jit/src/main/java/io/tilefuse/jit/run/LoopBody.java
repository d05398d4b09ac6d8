package io.tilefuse.jit.run;

/** A {@link io.tilefuse.jit.ir.Loop} that can be run. It has no state. */
public interface LoopBody {
    /**
     * Runs the columns from {@code from} up to {@code to}, at least one, in each row of the frame's strip. A compiled body also takes a strip of no rows.
     *
     * @param to at most {@link io.tilefuse.jit.ir.LoopNest#LONGEST_STRIP}
     * @param slots for each of the loop's slots, a stream or a scalar of the frame
     */
    void run(StripFrame frame, int[] slots, int from, int to);
}

package io.tilefuse.jit.bytecode;

import io.tilefuse.jit.run.LoopBody;
import io.tilefuse.jit.run.StripFrame;

/**
 * Shares a strip's columns between a loop's vector form and its scalar one.
 *
 * @param reach how many cells one step of the vector form touches; more than the lanes where those would make a vector
 *     narrower than the API has, and then the next step or the scalar form writes over the excess
 * @param repeatable whether running a cell twice does no harm
 */
record VectorBody(LoopBody vectors, LoopBody cells, int lanes, int reach, boolean repeatable) implements LoopBody {
    @Override
    public void run(StripFrame frame, int[] slots, int from, int to) {
        int end = from + ((to - from - reach + lanes) & -lanes);
        if (end <= from) {
            cells.run(frame, slots, from, to);
            return;
        }
        vectors.run(frame, slots, from, end);
        if (end < to && repeatable && reach == lanes) {
            vectors.run(frame, slots, to - lanes, to);
        } else if (end < to) {
            cells.run(frame, slots, end, to);
        }
    }
}

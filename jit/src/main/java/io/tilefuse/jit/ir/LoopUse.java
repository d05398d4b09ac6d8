package io.tilefuse.jit.ir;

import java.util.List;

/** A use of a loop: for each of the loop's slots, the number of a stream or a scalar of the {@link LoopNest}. */
public record LoopUse(Loop loop, List<Integer> slots) {}

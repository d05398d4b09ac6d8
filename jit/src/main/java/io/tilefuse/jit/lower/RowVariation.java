package io.tilefuse.jit.lower;

import java.util.List;

/** Which operands of a program may change along a row. */
public record RowVariation(List<Boolean> inputs, List<Boolean> ramps, boolean outputs) {}

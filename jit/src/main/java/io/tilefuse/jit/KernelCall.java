package io.tilefuse.jit;

import java.util.List;

/**
 * A loop nest for a kernel to run, in an order of its own choosing. Inputs, ramps and arguments are listed by slot, and
 * outputs by sink. No output may share cells with an input or with another output.
 *
 * @param extents outermost axis first; with no axes there is one cell
 * @param arguments {@linkplain io.tilefuse.api.type.Atom bits}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and made once for each call.
public record KernelCall(
        int[] extents, List<Operand> inputs, List<Ramp> ramps, long[] arguments, List<Operand> outputs) {}

package io.tilefuse.jit;

import java.util.List;

/**
 * A loop nest for a kernel to run. Inputs, ramps and arguments are listed by slot, and outputs by sink.
 *
 * @param extents outermost axis first; with no axes there is one cell
 * @param arguments {@linkplain io.tilefuse.api.type.Atom bits}
 * @param ordered whether the rows along the last axis must be done one by one and in order, so that each can read what
 *     earlier ones stored. If not, the kernel chooses the order, and no output may share cells with any other operand
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and made once for each call.
public record KernelCall(
        int[] extents,
        List<Operand> inputs,
        List<Ramp> ramps,
        long[] arguments,
        List<Operand> outputs,
        boolean ordered) {
    public KernelCall(int[] extents, List<Operand> inputs, List<Ramp> ramps, long[] arguments, List<Operand> outputs) {
        this(extents, inputs, ramps, arguments, outputs, false);
    }
}

package io.tilefuse.engine.scan;

import io.tilefuse.jit.Kernel;
import io.tilefuse.jit.KernelCall;
import io.tilefuse.jit.Operand;
import io.tilefuse.jit.Signature;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.plan.Routine;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.tile.Channel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Runs one routine of a scan, row after row. Any number of threads may use it at once. */
public final class RowKernel {
    /** A strip of lanes takes all its steps before the next, so that its states stay in the processor's cache. */
    private static final int STRIP_BYTES = 24 << 10;

    /** Fewer cells than this are not worth a call, so the strips of few steps are wider. */
    private static final int CALL_CELLS = 1 << 14;

    /** A call cannot be stopped, and one lane's steps take long while the kernel is still interpreted. */
    private static final int CALL_PAIRS = 1 << 12;

    private static final int VECTOR_LANES = 64;

    private final Kernel kernel;
    private final long[] arguments;

    public RowKernel(Routine routine, Function<Signature, Kernel> kernels) {
        this.kernel = kernels.apply(signature(routine));
        this.arguments = routine.arguments().stream().mapToLong(Long::longValue).toArray();
    }

    public static Signature signature(Routine routine) {
        int slots = routine.program().steps().stream()
                .mapToInt(step -> step instanceof Step.Input input ? input.slot() + 1 : 0)
                .max()
                .orElseThrow();
        return new Signature(routine.program(), Collections.nCopies(slots, true), List.of(), true);
    }

    /** The channels of the walks, in turn, are the routine's inputs and outputs. */
    void run(int steps, List<Rows.Walk> inputs, List<Rows.Walk> outputs) {
        int lanes = inputs.get(0).rows().lanes();
        int pairs = steps / 2;
        int stateBytes = inputs.get(0).rows().channels().stream()
                .mapToInt(channel -> channel.type().bytes())
                .sum();
        int strip =
                (Math.max(STRIP_BYTES / stateBytes, CALL_CELLS / Math.max(1, steps)) / VECTOR_LANES + 1) * VECTOR_LANES;
        for (int lane = 0; lane < lanes; lane += strip) {
            int width = Math.min(strip, lanes - lane);
            for (int done = 0; done < pairs; done += CALL_PAIRS) {
                int[] extents = {Math.min(CALL_PAIRS, pairs - done), 2, width};
                call(extents, operands(inputs, done, lane), operands(outputs, done, lane));
            }
            if (steps % 2 == 1) {
                call(new int[] {1, 1, width}, operands(inputs, pairs, lane), operands(outputs, pairs, lane));
            }
        }
    }

    private void call(int[] extents, List<Operand> inputs, List<Operand> outputs) {
        StopSignal.check();
        kernel.run(new KernelCall(extents, inputs, List.of(), arguments, outputs, true));
    }

    private static List<Operand> operands(List<Rows.Walk> walks, int pairsDone, int lane) {
        List<Operand> operands = new ArrayList<>();
        for (Rows.Walk walk : walks) {
            int lanes = walk.rows().lanes();
            int offset = (walk.first() + pairsDone * walk.pairStep()) * lanes + lane;
            int[] strides = {walk.pairStep() * lanes, walk.step() * lanes, 1};
            for (Channel channel : walk.rows().channels()) {
                operands.add(new Operand(channel.values(), offset, strides));
            }
        }
        return operands;
    }
}

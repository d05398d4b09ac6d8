package io.tilefuse.jit;

import io.tilefuse.api.Engine;
import io.tilefuse.jit.interpreter.InterpretedLoop;
import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.ir.LoopUse;
import io.tilefuse.jit.lower.BackEndLimits;
import io.tilefuse.jit.run.LoopBody;
import io.tilefuse.jit.run.StripFrame;
import io.tilefuse.model.StopSignal;
import java.util.List;
import java.util.function.Function;

/** Runs a loop nest strip by strip. Engines differ only in the bodies that they supply for its loops over cells. */
final class StripKernel implements Kernel {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Bound(LoopBody body, int[] slots) {
        Bound(LoopUse stage, Function<Loop, ? extends LoopBody> bodies) {
            this(
                    bodies.apply(stage.loop()),
                    stage.slots().stream().mapToInt(slot -> slot).toArray());
        }
    }

    /** A call of a nest with more loops than this can take a second while its code is cold, so it stops between strips. */
    private static final int SHORT_NEST = 16;

    private final Engine engine;
    private final LoopNest nest;
    private final boolean isLong;
    private final Bound[] perCall;
    private final Bound[] perRow;
    private final Bound[] perCell;

    StripKernel(Engine engine, LoopNest nest, Function<Loop, ? extends LoopBody> bodies) {
        this.isLong = nest.perCell().size() > SHORT_NEST;
        this.engine = engine;
        this.nest = nest;
        this.perCall = bind(nest.perCall(), InterpretedLoop::new);
        this.perRow = bind(nest.perRow(), InterpretedLoop::new);
        this.perCell = bind(nest.perCell(), bodies);
    }

    static StripKernel interpreted(Signature signature) {
        return new StripKernel(Engine.INTERPRETER, signature.lower(BackEndLimits.ONE_LOOP), InterpretedLoop::new);
    }

    private static Bound[] bind(List<LoopUse> stages, Function<Loop, ? extends LoopBody> bodies) {
        return stages.stream().map(stage -> new Bound(stage, bodies)).toArray(Bound[]::new);
    }

    @Override
    public Engine run(KernelCall call) {
        StripWalk walk = new StripWalk(nest, call);
        StripFrame frame = walk.frame();
        run(perCall, frame, 1);
        while (walk.enterStrip()) {
            if (isLong) {
                StopSignal.check();
            }
            run(perRow, frame, 1);
            run(perCell, frame, walk.columns());
            walk.leaveStrip();
        }
        return engine;
    }

    private static void run(Bound[] stages, StripFrame frame, int columns) {
        for (Bound stage : stages) {
            stage.body.run(frame, stage.slots, 0, columns);
        }
    }
}

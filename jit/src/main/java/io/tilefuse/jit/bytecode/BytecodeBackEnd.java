package io.tilefuse.jit.bytecode;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Reduce;
import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.lower.BackEndLimits;
import io.tilefuse.jit.lower.BackEndLimits.Company;
import io.tilefuse.jit.run.LoopBody;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Compiles loops. Equal loops share their classes, and so their warmth, for as long as any kernel holds them. */
public final class BytecodeBackEnd {
    private final VectorTarget target;
    private final Cache<Loop, LoopBody> bodies =
            Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

    public BytecodeBackEnd(VectorUnit unit) {
        this.target = new VectorTarget(unit);
    }

    public BackEndLimits target() {
        return target;
    }

    /** The body of a loop that was cut for {@link #target}. */
    public LoopBody compile(Loop loop) {
        return bodies.get(loop, this::emit);
    }

    private LoopBody emit(Loop loop) {
        LoopBody cells = new ScalarEmitter(loop).define();
        Set<Company> companies = EnumSet.noneOf(Company.class);
        for (Instruction instruction : loop.body()) {
            List<Integer> operands = instruction.operands();
            if (!operands.isEmpty()) {
                companies.add(target.company(instruction, loop.type(operands.get(operands.size() - 1))));
            }
        }
        if (companies.contains(Company.SCALAR)) {
            return cells;
        }
        int lanes = target.unit().bits() / (companies.contains(Company.WIDE) ? Long.SIZE : Integer.SIZE);
        VectorEmitter emitter = new VectorEmitter(loop, lanes);
        LoopBody vectors = emitter.define();
        boolean repeatable = loop.body().stream().noneMatch(Reduce.class::isInstance);
        return new VectorBody(vectors, cells, lanes, emitter.reach(), repeatable);
    }
}

package io.tilefuse.jit;

import static java.util.Objects.requireNonNull;

import io.tilefuse.api.Engine;
import io.tilefuse.jit.bytecode.BytecodeBackEnd;
import io.tilefuse.jit.bytecode.VectorUnit;
import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.run.LoopBody;
import io.tilefuse.jit.source.NestWriter;
import io.tilefuse.jit.source.SourceBackEnd;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The two compiling back ends, each loaded when first used, and the counts of their work. */
final class Compilers {
    private final Supplier<Optional<VectorUnit>> vectorUnit;
    private final AtomicLong compilations = new AtomicLong();
    private final AtomicLong fallbacks = new AtomicLong();
    private @Nullable BytecodeBackEnd bytecode;

    /** A nest with a body for each of its loops over cells. */
    record Compiled(Engine engine, LoopNest nest, Map<Loop, LoopBody> bodies) {
        Kernel kernel() {
            return new StripKernel(engine, nest, loop -> requireNonNull(bodies.get(loop)));
        }
    }

    Compilers(Supplier<Optional<VectorUnit>> vectorUnit) {
        this.vectorUnit = vectorUnit;
    }

    Compiled source(Signature signature) {
        compilations.incrementAndGet();
        LoopNest nest = signature.lower(NestWriter.TARGET);
        return new Compiled(Engine.SOURCE, nest, SourceBackEnd.compile(nest));
    }

    /** Falls back to source only where the Vector API is absent. A fault of the compiler is never hidden. */
    Compiled bytecode(Signature signature) {
        Optional<VectorUnit> unit = vectorUnit.get();
        if (unit.isEmpty()) {
            fallbacks.incrementAndGet();
            return source(signature);
        }
        compilations.incrementAndGet();
        BytecodeBackEnd backEnd = backEnd(unit.get());
        LoopNest nest = signature.lower(backEnd.target());
        Map<Loop, LoopBody> bodies =
                nest.distinctLoops().stream().collect(Collectors.toMap(loop -> loop, backEnd::compile));
        return new Compiled(Engine.BYTECODE, nest, bodies);
    }

    private synchronized BytecodeBackEnd backEnd(VectorUnit unit) {
        if (bytecode == null) {
            bytecode = new BytecodeBackEnd(unit);
        }
        return bytecode;
    }

    long compilations() {
        return compilations.get();
    }

    long fallbacks() {
        return fallbacks.get();
    }
}

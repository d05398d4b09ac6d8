package io.tilefuse.jit.wasm;

import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.LoopUse;
import io.tilefuse.jit.run.PrimitiveMethod;
import io.tilefuse.model.tree.Primitive;
import java.util.List;

/**
 * The primitives that WebAssembly lacks, and that a module takes from its host as functions of doubles.
 *
 * @param primitives in the order of their functions' numbers
 */
record WasmImports(List<Primitive> primitives) {
    static WasmImports of(List<LoopUse> loops) {
        return new WasmImports(loops.stream()
                .flatMap(use -> use.loop().body().stream())
                .filter(Compute.class::isInstance)
                .map(Compute.class::cast)
                .filter(compute -> compute.type().isFloating())
                .map(Compute::primitive)
                .filter(primitive -> primitive == Primitive.REMAINDER || PrimitiveMethod.isTranscendental(primitive))
                .distinct()
                .toList());
    }

    /** Java's names are JavaScript's too. */
    static String name(Primitive primitive) {
        return PrimitiveMethod.of(primitive).name();
    }

    int function(Primitive primitive) {
        return primitives.indexOf(primitive);
    }
}

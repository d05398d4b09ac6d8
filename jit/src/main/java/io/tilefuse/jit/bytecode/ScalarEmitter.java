package io.tilefuse.jit.bytecode;

import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Reducer;
import java.util.List;

/** A loop that takes one cell at a time. */
final class ScalarEmitter extends LoopEmitter {
    ScalarEmitter(Loop loop) {
        super("ScalarLoop", loop, 1);
    }

    @Override
    Local spread(MachineType type) {
        return scalars.keep(type);
    }

    @Override
    void gather(Local total, Reducer reducer) {
        code.loadLocal(total.number());
    }

    @Override
    Local load(Stream stream) {
        pushPlace(stream);
        scalars.loadCell(stream.cell());
        return scalars.keep(MachineType.of(stream.cell()));
    }

    @Override
    void store(Stream stream, Local value) {
        pushPlace(stream);
        code.loadLocal(value.number());
        code.arrayStore(ScalarCode.arrayOf(stream.cell()).getElementType());
    }

    @Override
    Local compute(Primitive primitive, MachineType result, List<Local> operands) {
        return scalars.compute(primitive, result, operands);
    }
}

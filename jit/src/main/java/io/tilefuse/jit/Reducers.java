package io.tilefuse.jit;

import io.tilefuse.jit.interpreter.Operation;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tree.Reducer;

/** Combines the partial results of a reduction. */
public final class Reducers {
    private Reducers() {}

    /** Takes each cell of {@code from} into the same cell of {@code into}, which has the same type and length. */
    public static void merge(Reducer reducer, Channel into, Channel from) {
        MachineType type = MachineType.of(into.type());
        Operation.of(reducer.step(), type, type).apply(into.values(), from.values(), into.values(), into.length());
    }
}

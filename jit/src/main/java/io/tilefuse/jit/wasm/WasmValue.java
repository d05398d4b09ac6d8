package io.tilefuse.jit.wasm;

import io.tilefuse.jit.ir.MachineType;
import java.util.List;

/**
 * A value for each of four cells. A bool is a lane of 32 equal bits.
 *
 * @param vectors the local that holds all four, or for a 64-bit type the two that hold two each
 */
record WasmValue(MachineType type, List<Integer> vectors) {
    static int vectorsOf(MachineType type) {
        return type.isWide() ? 2 : 1;
    }

    static int lanesOf(MachineType type) {
        return WasmModule.LANES / vectorsOf(type);
    }

    int vector(int part) {
        return vectors.get(part);
    }
}

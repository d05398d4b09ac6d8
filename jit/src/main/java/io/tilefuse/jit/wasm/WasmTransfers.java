package io.tilefuse.jit.wasm;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.MachineType;
import java.util.stream.IntStream;

/** Writes loads and stores. An address is given as the local that holds it. Narrow cells widen to ints. */
final class WasmTransfers {
    private static final int VECTOR_BYTES = 16;

    private final WasmFunction code;

    WasmTransfers(WasmFunction code) {
        this.code = code;
    }

    /** Four cells that lie side by side. */
    WasmValue load(Atom cell, int address) {
        return code.value(MachineType.of(cell), part -> {
            code.get(address);
            switch (cell.bytes()) {
                case 1 -> widen(cell, code.memory(WasmOp.V128_LOAD32_ZERO, 0));
                case 2 -> code.memory(cell.isSigned() ? WasmOp.V128_LOAD16X4_S : WasmOp.V128_LOAD16X4_U, 0);
                default -> code.memory(WasmOp.V128_LOAD, part * VECTOR_BYTES);
            }
        });
    }

    /** One cell, in all lanes. */
    WasmValue loadOne(Atom cell, int address) {
        WasmOp load = switch (cell.bytes()) {
            case 1 -> WasmOp.V128_LOAD8_SPLAT;
            case 2 -> WasmOp.V128_LOAD16_SPLAT;
            case 4 -> WasmOp.V128_LOAD32_SPLAT;
            default -> WasmOp.V128_LOAD64_SPLAT;
        };
        widen(cell, code.get(address).memory(load, 0));
        return code.repeated(MachineType.of(cell));
    }

    private static void widen(Atom cell, WasmFunction loaded) {
        if (cell.bytes() == 1) {
            loaded.op(cell.isSigned() ? WasmOp.I16X8_EXTEND_LOW_I8X16_S : WasmOp.I16X8_EXTEND_LOW_I8X16_U);
        }
        if (cell.bytes() <= 2) {
            loaded.op(cell.isSigned() ? WasmOp.I32X4_EXTEND_LOW_I16X8_S : WasmOp.I32X4_EXTEND_LOW_I16X8_U);
        }
    }

    void store(Atom cell, int address, WasmValue value) {
        int bytes = cell.bytes();
        if (bytes < Integer.BYTES) {
            int[] lowBytes = IntStream.range(0, VECTOR_BYTES)
                    .map(n -> (n / bytes * Integer.BYTES + n % bytes) % VECTOR_BYTES)
                    .toArray();
            code.get(address).get(value.vector(0)).get(value.vector(0)).op(WasmOp.I8X16_SHUFFLE, lowBytes);
            storeFirstLane(bytes == 2);
            return;
        }
        for (int part = 0; part < value.vectors().size(); part++) {
            code.get(address).get(value.vector(part)).memory(WasmOp.V128_STORE, part * VECTOR_BYTES);
        }
    }

    /** Only the first cell, in the value's own width. */
    void storeOne(int address, WasmValue value) {
        code.get(address).get(value.vector(0));
        storeFirstLane(value.type().isWide());
    }

    private void storeFirstLane(boolean wide) {
        code.op(wide ? WasmOp.V128_STORE64_LANE : WasmOp.V128_STORE32_LANE, 0, 0, 0);
    }
}

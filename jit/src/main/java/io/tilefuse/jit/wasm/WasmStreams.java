package io.tilefuse.jit.wasm;

import io.tilefuse.jit.ir.MachineType;

/**
 * Writes the ways from a strip to its cells, ramps and scalars. A strip is a piece of one row, and a loop's function has
 * it as its parameters. Addresses are returned as the locals that hold them.
 */
final class WasmStreams {
    static final int ROW = 0;
    static final int FIRST_COLUMN = 1;
    static final int COLUMNS = 2;
    static final int PARAMETERS = 3;

    private final WasmFunction code;
    private final WasmFrame frame;
    private final WasmPrimitives primitives;
    private final WasmTransfers transfers;

    WasmStreams(WasmFunction code, WasmFrame frame, WasmPrimitives primitives, WasmTransfers transfers) {
        this.code = code;
        this.frame = frame;
        this.primitives = primitives;
        this.transfers = transfers;
    }

    /** The address of the strip's first cell in a stream, whose columns are so many bytes apart as a local says. */
    int start(int stream, int step) {
        if (frame.isScratch(stream)) {
            return code.number(frame.scratch(stream)).keepInt();
        }
        return along(along(field(stream, WasmFrame.START), ROW, field(stream, WasmFrame.ROW_STEP)), FIRST_COLUMN, step);
    }

    /** The address that lies some steps from another. All three are locals. */
    int along(int address, int steps, int step) {
        return code.get(address)
                .get(steps)
                .get(step)
                .op(WasmOp.I32_MUL)
                .op(WasmOp.I32_ADD)
                .keepInt();
    }

    /** One of a port's numbers, as an int. */
    int field(int stream, int offset) {
        return code.number(frame.port(stream)).memory(WasmOp.I32_LOAD, offset).keepInt();
    }

    /** A ramp's values at the strip's first four cells. */
    WasmValue rampStart(int stream, MachineType type) {
        return primitives.convert(
                primitives.fromLanes(MachineType.LONG, cell -> {
                    code.number(frame.port(stream)).memory(WasmOp.I64_LOAD, WasmFrame.START);
                    times(code.get(ROW), stream, WasmFrame.ROW_STEP).op(WasmOp.I64_ADD);
                    code.get(FIRST_COLUMN).number(cell).op(WasmOp.I32_ADD);
                    times(code, stream, WasmFrame.COLUMN_STEP).op(WasmOp.I64_ADD);
                }),
                type);
    }

    /** What a ramp grows by from four cells to the next four. */
    WasmValue rampStep(int stream, MachineType type) {
        times(code.number(WasmModule.LANES), stream, WasmFrame.COLUMN_STEP).op(WasmOp.I64X2_SPLAT);
        return primitives.convert(code.repeated(MachineType.LONG), type);
    }

    private WasmFunction times(WasmFunction pushed, int stream, int step) {
        return pushed.op(WasmOp.I64_EXTEND_I32_S)
                .number(frame.port(stream))
                .memory(WasmOp.I64_LOAD, step)
                .op(WasmOp.I64_MUL);
    }

    WasmValue loadScalar(int number, MachineType type) {
        int address = code.number(frame.scalar(number)).keepInt();
        return primitives.convert(transfers.loadOne(bitsOf(type).storage(), address), type);
    }

    void storeScalar(int number, WasmValue value) {
        int address = code.number(frame.scalar(number)).keepInt();
        transfers.storeOne(address, primitives.convert(value, bitsOf(value.type())));
    }

    private static MachineType bitsOf(MachineType type) {
        return type.isFloating() ? MachineType.DOUBLE : MachineType.LONG;
    }
}

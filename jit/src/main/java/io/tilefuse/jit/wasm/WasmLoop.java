package io.tilefuse.jit.wasm;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.ChangeRate;
import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.Instruction.Constant;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.Instruction.Reduce;
import io.tilefuse.jit.ir.Instruction.Store;
import io.tilefuse.jit.ir.LoopUse;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Writes one loop as a function that runs a strip, four cells at a time. There is no scalar tail: the last lanes compute
 * whatever lies past the row's end, which is harmless as no primitive can fail. Only reductions must leave them out.
 */
final class WasmLoop {
    private final WasmFunction code = new WasmFunction(WasmStreams.PARAMETERS);
    private final WasmTransfers transfers = new WasmTransfers(code);
    private final WasmPrimitives primitives;
    private final WasmStreams streams;
    private final WasmFrame frame;
    private final LoopUse use;

    /** Each instruction writes what goes before the loop at once, and leaves the rest here. These get the column. */
    private final List<IntConsumer> inside = new ArrayList<>();

    private final List<Runnable> atEndOfBody = new ArrayList<>();
    private final List<Runnable> after = new ArrayList<>();
    private final WasmValue[] values;

    private WasmLoop(LoopUse use, WasmFrame frame, WasmImports imports) {
        this.use = use;
        this.frame = frame;
        this.primitives = new WasmPrimitives(code, imports);
        this.streams = new WasmStreams(code, frame, primitives, transfers);
        this.values = new WasmValue[use.loop().body().size()];
    }

    static WasmFunction write(LoopUse use, WasmFrame frame, WasmImports imports) {
        WasmLoop loop = new WasmLoop(use, frame, imports);
        for (int place = 0; place < loop.values.length; place++) {
            loop.add(place, use.loop().body().get(place));
        }
        loop.code.count(WasmStreams.COLUMNS, WasmModule.LANES, column -> {
            loop.inside.forEach(writer -> writer.accept(column));
            loop.atEndOfBody.forEach(Runnable::run);
        });
        loop.after.forEach(Runnable::run);
        return loop.code;
    }

    private void add(int place, Instruction instruction) {
        if (instruction instanceof Constant constant) {
            values[place] = primitives.constant(constant.type(), constant.bits());
        } else if (instruction instanceof Load load) {
            load(place, load, use.slots().get(load.slot()));
        } else if (instruction instanceof Compute compute) {
            inside.add(column -> values[place] = compute(compute));
        } else if (instruction instanceof Store store) {
            store(store, use.slots().get(store.slot()));
        } else if (instruction instanceof Reduce reduce) {
            reduce(reduce, use.slots().get(reduce.slot()));
        }
    }

    private void load(int place, Load load, int stream) {
        if (load.pace() == ChangeRate.CALL) {
            values[place] = streams.loadScalar(stream, load.type());
        } else if (frame.isRamp(stream)) {
            WasmValue ramp = streams.rampStart(stream, load.type());
            values[place] = ramp;
            if (load.pace() == ChangeRate.CELL) {
                WasmValue step = streams.rampStep(stream, load.type());
                atEndOfBody.add(() -> code.assign(ramp, primitives.apply(Primitive.ADD, ramp, step)));
            }
        } else if (load.pace() == ChangeRate.ROW) {
            values[place] = transfers.loadOne(load.cell(), streams.start(stream, local(0)));
        } else {
            atCells(stream, load.cell(), address -> values[place] = transfers.load(load.cell(), address));
        }
    }

    private WasmValue compute(Compute compute) {
        WasmValue[] operands = compute.operands().stream().map(n -> values[n]).toArray(WasmValue[]::new);
        return compute.primitive() == Primitive.CONVERT
                ? primitives.convert(operands[0], compute.type())
                : primitives.apply(compute.primitive(), operands);
    }

    private void store(Store store, int stream) {
        if (store.pace() == ChangeRate.CALL) {
            inside.add(column -> streams.storeScalar(stream, values[store.value()]));
        } else {
            atCells(stream, store.cell(), address -> transfers.store(store.cell(), address, values[store.value()]));
        }
    }

    private void reduce(Reduce reduce, int stream) {
        Atom cell = reduce.type().storage();
        Primitive step = reduce.reducer().step();
        switch (reduce.place()) {
            case CELL ->
                atCells(
                        stream,
                        cell,
                        address -> transfers.store(
                                cell,
                                address,
                                primitives.apply(step, transfers.load(cell, address), values[reduce.value()])));
            case STRIP -> fold(reduce, streams.start(stream, local(0)));
            case ROW_PLUS_KEY -> scatter(reduce, stream, local(0));
            case CELL_PLUS_KEY -> scatter(reduce, stream, streams.field(stream, WasmFrame.COLUMN_STEP));
        }
    }

    private void fold(Reduce reduce, int address) {
        MachineType type = use.loop().type(reduce.value());
        WasmValue neutral = primitives.constant(type, reduce.reducer().neutral(type.storage()));
        WasmValue total = code.value(type, part -> code.get(neutral.vector(part)));
        WasmValue lanes = primitives.fromLanes(MachineType.INT, code::number);
        inside.add(column -> {
            code.get(WasmStreams.COLUMNS).get(column).op(WasmOp.I32_SUB).op(WasmOp.I32X4_SPLAT);
            WasmValue inRow = primitives.apply(Primitive.LESS, lanes, code.repeated(MachineType.INT));
            WasmValue taken = primitives.select(inRow, values[reduce.value()], neutral);
            code.assign(total, primitives.apply(reduce.reducer().step(), total, taken));
        });
        after.add(() -> {
            for (int lane = 0; lane < WasmModule.LANES; lane++) {
                combine(reduce, address, total, lane);
            }
        });
    }

    private void scatter(Reduce reduce, int stream, int step) {
        int start = streams.start(stream, step);
        int keyStep = local(reduce.type().storage().bytes());
        for (int each = 0; each < WasmModule.LANES; each++) {
            int lane = each;
            inside.add(first -> {
                int column = code.get(first).number(lane).op(WasmOp.I32_ADD).keepInt();
                code.get(column).get(WasmStreams.COLUMNS).op(WasmOp.I32_LT_S).when(() -> {
                    int key = code.lane(values[reduce.key()], lane).keepInt();
                    int address = streams.along(streams.along(start, column, step), key, keyStep);
                    combine(reduce, address, values[reduce.value()], lane);
                });
            });
        }
    }

    /** Takes one lane of a value into the cell at an address. */
    private void combine(Reduce reduce, int address, WasmValue value, int lane) {
        code.lane(value, lane).vectorOp(LaneOpcodes.splat(value.type()));
        WasmValue taken = primitives.convert(code.repeated(value.type()), reduce.type());
        WasmValue held = transfers.loadOne(reduce.type().storage(), address);
        transfers.storeOne(address, primitives.apply(reduce.reducer().step(), held, taken));
    }

    /** Has something written inside the loop, with the address of the current cells of a stream. */
    private void atCells(int stream, Atom cell, IntConsumer writer) {
        int step = local(cell.bytes());
        int start = streams.start(stream, step);
        inside.add(column -> writer.accept(streams.along(start, column, step)));
    }

    private int local(int number) {
        return code.number(number).keepInt();
    }
}

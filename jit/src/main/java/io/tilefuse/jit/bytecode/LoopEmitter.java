package io.tilefuse.jit.bytecode;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Type.INT_TYPE;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.ChangeRate;
import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.Instruction.Constant;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.Instruction.Place;
import io.tilefuse.jit.ir.Instruction.Reduce;
import io.tilefuse.jit.ir.Instruction.Store;
import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.jit.run.LoopBody;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Reducer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * The method that a loop becomes, whether its values are numbers or vectors:
 *
 * <pre>
 * return if there are no rows
 * read the arrays, the scalars and the constants
 * for each row
 *     read the row's values
 *     for (column = from; column &lt; to; column += step) the loop's instructions
 * fold the totals into their outputs
 * </pre>
 */
abstract class LoopEmitter {
    final BodyClass body;
    final GeneratorAdapter code;
    final ScalarCode scalars;

    private final Loop loop;
    private final int step;
    private final Map<Integer, Local> values = new HashMap<>();
    private final Map<Integer, Local> totals = new HashMap<>();
    private final Map<Integer, Stream> streams = new LinkedHashMap<>();
    private final int column;

    /** The locals that hold a stream's array, and the place of the current row's first cell. */
    record Stream(Atom cell, int slot, int array, int start) {}

    LoopEmitter(String className, Loop loop, int step) {
        this.body = new BodyClass(className);
        this.code = body.code();
        this.scalars = new ScalarCode(code);
        this.column = code.newLocal(INT_TYPE);
        this.loop = loop;
        this.step = step;
    }

    /** The value for every cell, from the number on the stack. */
    abstract Local spread(MachineType type);

    /** Pushes the number that a total's parts combine to. */
    abstract void gather(Local total, Reducer reducer);

    abstract Local load(Stream stream);

    abstract void store(Stream stream, Local value);

    abstract Local compute(Primitive primitive, MachineType result, List<Local> operands);

    /** Pushes the stream's array and the place of the current cell. */
    final void pushPlace(Stream stream) {
        code.loadLocal(stream.array);
        code.loadLocal(stream.start);
        code.loadLocal(column);
        code.math(GeneratorAdapter.ADD, INT_TYPE);
    }

    final LoopBody define() {
        int rows = code.newLocal(INT_TYPE);
        body.pushRows();
        code.storeLocal(rows);
        Label done = skipUnlessPositive(rows);
        forEach(this::beforeRows);
        Label nextRow = code.mark();
        Label rowsDone = skipUnlessPositive(rows); // Tested at its foot, the loop would box each row's vectors.
        emitRow();
        streams.values().forEach(this::advanceRow);
        code.iinc(rows, -1);
        code.goTo(nextRow);
        code.mark(rowsDone);
        forEach(this::afterRows);
        code.mark(done);
        return body.define();
    }

    /** A loop that ended at exactly zero would be optimised on a guess, and deoptimised by the first strip of one row. */
    private Label skipUnlessPositive(int local) {
        return skipIf(local, GeneratorAdapter.LE);
    }

    private Label skipIf(int local, int comparedWithZero) {
        Label exit = code.newLabel();
        code.loadLocal(local);
        code.ifZCmp(comparedWithZero, exit);
        return exit;
    }

    private void emitRow() {
        forEach(this::beforeColumns);
        body.pushFrom();
        code.storeLocal(column);
        Label nextColumn = code.mark();
        Label rowDone = code.newLabel();
        code.loadLocal(column);
        body.pushTo();
        code.ifICmp(GeneratorAdapter.GE, rowDone);
        forEach(this::forCell);
        code.iinc(column, step);
        code.goTo(nextColumn);
        code.mark(rowDone);
        forEach(this::afterColumns);
    }

    private void forEach(ObjIntConsumer<Instruction> emit) {
        for (int place = 0; place < loop.body().size(); place++) {
            emit.accept(loop.body().get(place), place);
        }
    }

    private void beforeRows(Instruction instruction, int place) {
        if (instruction instanceof Constant constant) {
            scalars.push(constant.type(), constant.bits());
            values.put(place, spread(constant.type()));
        } else if (instruction instanceof Load load && load.pace() == ChangeRate.CALL) {
            body.pushEntry("scalars", long[].class, load.slot());
            scalars.fromBits(load.type());
            values.put(place, spread(load.type()));
        } else if (instruction instanceof Load load) {
            streams.put(place, open(load.cell(), load.slot()));
        } else if (instruction instanceof Store store) {
            streams.put(place, open(store.cell(), store.slot()));
        } else if (instruction instanceof Reduce reduce && reduce.place() == Place.STRIP) {
            MachineType type = loop.type(reduce.value());
            scalars.push(type, reduce.reducer().neutral(type.storage()));
            totals.put(place, scalars.keep(type));
        } else if (instruction instanceof Reduce reduce) {
            streams.put(place, open(reduce.type().storage(), reduce.slot()));
            if (reduce.place() == Place.CELL_PLUS_KEY) {
                body.pushEntry("columnStrides", int[].class, reduce.slot());
                values.put(place, scalars.keep(MachineType.INT));
            }
        }
    }

    private void beforeColumns(Instruction instruction, int place) {
        if (instruction instanceof Load load && load.pace() == ChangeRate.ROW) {
            code.loadLocal(stream(place).array);
            code.loadLocal(stream(place).start);
            scalars.loadCell(load.cell());
            values.put(place, spread(load.type()));
        } else if (instruction instanceof Reduce reduce && reduce.place() == Place.STRIP) {
            MachineType type = loop.type(reduce.value());
            scalars.push(type, reduce.reducer().neutral(type.storage()));
            values.put(place, spread(type));
        }
    }

    private void forCell(Instruction instruction, int place) {
        List<Local> operands = instruction.operands().stream().map(this::value).toList();
        if (instruction instanceof Load load && load.pace() == ChangeRate.CELL) {
            values.put(place, load(stream(place)));
        } else if (instruction instanceof Compute compute) {
            values.put(place, compute(compute.primitive(), compute.type(), operands));
        } else if (instruction instanceof Store) {
            store(stream(place), operands.get(0));
        } else if (instruction instanceof Reduce reduce) {
            reduce(reduce, place, operands.get(0));
        }
    }

    private void reduce(Reduce reduce, int place, Local value) {
        Primitive combine = reduce.reducer().step();
        switch (reduce.place()) {
            case STRIP -> assign(value(place), compute(combine, value.type(), List.of(value(place), value)));
            case CELL -> store(stream(place), compute(combine, value.type(), List.of(load(stream(place)), value)));
            case ROW_PLUS_KEY, CELL_PLUS_KEY -> scatter(reduce, place, value);
        }
    }

    private void scatter(Reduce reduce, int place, Local value) {
        Stream bins = stream(place);
        code.loadLocal(bins.array);
        code.loadLocal(value(reduce.key()).number());
        // HotSpot moves this test out of the loop, and a histogram at place 0 then runs twice as fast.
        Label placed = skipIf(bins.start, GeneratorAdapter.EQ);
        code.loadLocal(bins.start);
        code.math(GeneratorAdapter.ADD, INT_TYPE);
        code.mark(placed);
        if (reduce.place() == Place.CELL_PLUS_KEY) {
            code.loadLocal(column);
            code.loadLocal(value(place).number());
            code.math(GeneratorAdapter.MUL, INT_TYPE);
            code.math(GeneratorAdapter.ADD, INT_TYPE);
        }
        scalars.combineIntoCell(reduce.reducer().step(), value);
    }

    /** Totals go from row to row as numbers: HotSpot boxes a vector that two nested loops carry. */
    private void afterColumns(Instruction instruction, int place) {
        if (instruction instanceof Reduce reduce && reduce.place() == Place.STRIP) {
            Local total = total(place);
            gather(value(place), reduce.reducer());
            List<Local> parts = List.of(total, scalars.keep(total.type()));
            assign(total, scalars.compute(reduce.reducer().step(), total.type(), parts));
        }
    }

    private void afterRows(Instruction instruction, int place) {
        if (instruction instanceof Reduce reduce && reduce.place() == Place.STRIP) {
            Local total = scalars.compute(Primitive.CONVERT, reduce.type(), List.of(total(place)));
            Stream output = open(reduce.type().storage(), reduce.slot());
            code.loadLocal(output.array);
            code.loadLocal(output.start);
            scalars.combineIntoCell(reduce.reducer().step(), total);
        }
    }

    private Stream open(Atom cell, int slot) {
        Stream stream = new Stream(cell, slot, code.newLocal(ScalarCode.arrayOf(cell)), code.newLocal(INT_TYPE));
        body.pushEntry("arrays", Object[].class, slot);
        code.checkCast(ScalarCode.arrayOf(cell));
        code.storeLocal(stream.array);
        body.pushEntry("offsets", int[].class, slot);
        code.storeLocal(stream.start);
        return stream;
    }

    private void advanceRow(Stream stream) {
        code.loadLocal(stream.start);
        body.pushEntry("rowStrides", int[].class, stream.slot);
        code.math(GeneratorAdapter.ADD, INT_TYPE);
        code.storeLocal(stream.start);
    }

    private void assign(Local target, Local value) {
        code.loadLocal(value.number());
        code.storeLocal(target.number());
    }

    private Local total(int place) {
        return requireNonNull(totals.get(place));
    }

    private Local value(int place) {
        return requireNonNull(values.get(place));
    }

    private Stream stream(int place) {
        return requireNonNull(streams.get(place));
    }
}

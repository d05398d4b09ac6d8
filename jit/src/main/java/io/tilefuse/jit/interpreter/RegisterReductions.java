package io.tilefuse.jit.interpreter;

import io.tilefuse.jit.ir.Instruction.Place;
import io.tilefuse.jit.ir.Instruction.Reduce;
import io.tilefuse.jit.run.LoopBody;
import io.tilefuse.jit.run.StripFrame;
import io.tilefuse.model.tree.Primitive;
import java.util.List;

/** Reductions, made of the operations that work cell by cell. */
final class RegisterReductions {
    private final Reduce reduce;
    private final Register value;
    private final Operation<Object, Object> combineValues;
    private final Operation<Object, Object> combineOutputs;
    private final Register held;
    private final Register taken;

    private RegisterReductions(Reduce reduce, Register value) {
        this.reduce = reduce;
        this.value = value;
        combineValues = Operation.of(reduce.reducer().step(), value.type(), value.type());
        combineOutputs = Operation.of(reduce.reducer().step(), reduce.type(), reduce.type());
        held = Register.temporary(reduce.type(), 0);
        taken = Register.temporary(reduce.type(), 1);
    }

    static LoopBody of(Reduce reduce, List<Register> operands) {
        if (reduce.place().isKeyed()) {
            return new Scatter(reduce, operands.get(0), operands.get(1));
        }
        RegisterReductions reductions = new RegisterReductions(reduce, operands.get(0));
        return reduce.place() == Place.CELL ? reductions::accumulate : reductions::fold;
    }

    /** Row by row, since rows may share their places. */
    private void accumulate(StripFrame frame, int[] slots, int from, int to) {
        int stream = slots[reduce.slot()];
        int columns = to - from;
        Object values = value.in(frame, frame.rows * columns);
        for (int row = 0; row < frame.rows; row++) {
            Object rowValues = values;
            if (row > 0) {
                rowValues = taken.in(frame, columns);
                System.arraycopy(values, row * columns, rowValues, 0, columns);
            }
            takeIn(frame, rowValues, frame.arrays[stream], frame.start(stream, row) + from, columns);
        }
    }

    /** Halves the strip until one value is left. A running total would wait for each addition in turn. */
    private void fold(StripFrame frame, int[] slots, int from, int to) {
        int count = frame.rows * (to - from);
        Object values = value.in(frame, count);
        Object lower = Register.temporary(value.type(), 1).in(frame, count);
        Object upper = Register.temporary(value.type(), 0).in(frame, count);
        System.arraycopy(values, 0, lower, 0, (count + 1) / 2);
        for (; count > 1; count = (count + 1) / 2, values = lower) {
            System.arraycopy(values, (count + 1) / 2, upper, 0, count / 2);
            combineValues.apply(lower, upper, lower, count / 2);
        }
        Object total = taken.in(frame, 1);
        if (value.type() != reduce.type()) {
            Operation.of(Primitive.CONVERT, reduce.type(), value.type()).apply(lower, lower, total, 1);
        }
        int stream = slots[reduce.slot()];
        takeIn(frame, total, frame.arrays[stream], frame.offsets[stream], 1);
    }

    private void takeIn(StripFrame frame, Object values, Object output, int start, int count) {
        Object sofar = held.in(frame, count);
        System.arraycopy(output, start, sofar, 0, count);
        combineOutputs.apply(sofar, values, sofar, count);
        System.arraycopy(sofar, 0, output, start, count);
    }
}

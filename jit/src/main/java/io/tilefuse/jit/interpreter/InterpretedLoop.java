package io.tilefuse.jit.interpreter;

import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.Instruction.Constant;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.Instruction.Reduce;
import io.tilefuse.jit.ir.Instruction.Store;
import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.run.LoopBody;
import io.tilefuse.jit.run.StripFrame;
import io.tilefuse.model.tree.Primitive;
import java.util.List;

/** Runs a loop one instruction at a time, each over the whole strip. */
public final class InterpretedLoop implements LoopBody {
    private final LoopBody[] actions;

    public InterpretedLoop(Loop loop) {
        Register[] registers = Register.allocate(loop);
        actions = new LoopBody[registers.length];
        for (int place = 0; place < actions.length; place++) {
            Instruction instruction = loop.body().get(place);
            List<Register> operands = instruction.operands().stream()
                    .map(operand -> registers[operand])
                    .toList();
            actions[place] = action(instruction, operands, registers[place]);
        }
    }

    private static LoopBody action(Instruction instruction, List<Register> operands, Register result) {
        if (instruction instanceof Constant constant) {
            return (frame, slots, from, to) -> result.fill(frame, to - from, constant.bits());
        }
        if (instruction instanceof Load load) {
            return RegisterTransfers.load(load, result);
        }
        if (instruction instanceof Store store) {
            return RegisterTransfers.store(store, operands.get(0));
        }
        if (instruction instanceof Reduce reduce) {
            return RegisterReductions.of(reduce, operands);
        }
        return compute(((Compute) instruction).primitive(), operands, result);
    }

    private static LoopBody compute(Primitive primitive, List<Register> operands, Register result) {
        Register first = operands.get(0);
        Register last = operands.get(operands.size() - 1);
        if (primitive == Primitive.SELECT) {
            Register middle = operands.get(1);
            return (frame, slots, from, to) -> {
                int cells = frame.rows * (to - from);
                int[] condition = (int[]) first.in(frame, cells);
                MaskedSelect.select(
                        condition, middle.in(frame, cells), last.in(frame, cells), result.in(frame, cells), cells);
            };
        }
        Operation<Object, Object> operation = Operation.of(primitive, result.type(), last.type());
        return (frame, slots, from, to) -> {
            int cells = frame.rows * (to - from);
            operation.apply(first.in(frame, cells), last.in(frame, cells), result.in(frame, cells), cells);
        };
    }

    @Override
    public void run(StripFrame frame, int[] slots, int from, int to) {
        for (LoopBody action : actions) {
            action.run(frame, slots, from, to);
        }
    }
}

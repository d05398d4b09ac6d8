package io.tilefuse.jit.bytecode;

import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.Instruction.Reduce;
import io.tilefuse.jit.ir.Instruction.Store;
import io.tilefuse.jit.ir.Type;
import io.tilefuse.jit.lower.Target;

/**
 * What Java 17's optimising compiler turns into vector instructions. A vector is an object unless every call that
 * touches it is inlined and intrinsic, so one call too many, or one that the processor lacks, makes a loop allocate and
 * run a hundred times slower. Costs count Vector API calls.
 */
record VectorTarget(VectorUnit unit) implements Target {
    @Override
    public int budget() {
        return Integer.getInteger("budget", 32);
    }

    @Override
    public int cost(Instruction instruction, Type operand) {
        if (instruction instanceof Load load) {
            return load.cell().bytes() < Integer.BYTES ? 4 : 1;
        }
        if (instruction instanceof Store store) {
            return store.cell().bytes() < Integer.BYTES ? 3 : 1;
        }
        if (!(instruction instanceof Compute compute)) {
            return instruction instanceof Reduce ? 3 : 1;
        }
        return switch (compute.primitive()) {
            case CONVERT -> operand.isFloating() && !compute.type().isFloating() ? 20 : 2;
            case DIVIDE, REMAINDER -> operand == Type.INT ? 28 : 1;
            case FLOOR, CEIL -> 16;
            case ABS -> operand == Type.LONG ? 3 : 1;
            case SELECT, AND, OR, XOR, NOT -> 2;
            default -> 1;
        };
    }

    @Override
    public Company company(Instruction instruction, Type operand) {
        if (instruction instanceof Reduce reduce && reduce.place().isKeyed()) {
            return Company.SCALAR;
        }
        boolean wide = operand.isWide() || (instruction.type().isWide() && !(instruction instanceof Reduce));
        Company usual = wide ? Company.WIDE : Company.ANY;
        if (!(instruction instanceof Compute compute)) {
            return usual;
        }
        return switch (compute.primitive()) {
            case DIVIDE -> operand == Type.LONG ? Company.SCALAR : operand == Type.INT ? Company.WIDE : usual;
            case REMAINDER -> operand == Type.INT ? Company.WIDE : Company.SCALAR;
            case CONVERT ->
                operand == Type.LONG && compute.type().isFloating() && unit.bits() < 512 ? Company.SCALAR : usual;
            case EXP, LN, LOG10, SIN, COS, TAN, SINH, COSH, TANH, ASIN, ACOS, ATAN, ATAN2, POW ->
                !unit.hasMathLibrary() ? Company.SCALAR : wide ? Company.WIDE : Company.NARROW;
            default -> usual;
        };
    }
}

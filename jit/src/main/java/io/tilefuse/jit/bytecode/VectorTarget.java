package io.tilefuse.jit.bytecode;

import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.Instruction.Place;
import io.tilefuse.jit.ir.Instruction.Reduce;
import io.tilefuse.jit.ir.Instruction.Store;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.jit.lower.BackEndLimits;
import io.tilefuse.model.tree.Reducer;

/**
 * What Java 17's optimising compiler turns into vector instructions. A vector is an object unless every call that
 * touches it is inlined and intrinsic, so one call too many, or one that the processor lacks, makes a loop allocate and
 * run a hundred times slower. Costs count Vector API calls.
 */
record VectorTarget(VectorUnit unit) implements BackEndLimits {
    @Override
    public int budget() {
        return 64;
    }

    @Override
    public int cost(Instruction instruction, MachineType operand) {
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
            case CONVERT -> operand.isFloating() && !compute.type().isFloating() ? 42 : 2;
            case DIVIDE, REMAINDER -> operand == MachineType.INT ? 54 : 1;
            case FLOOR, CEIL -> 36;
            case POW -> 60;
            case ABS -> operand == MachineType.LONG ? 3 : 1;
            case SELECT, AND, OR, XOR, NOT -> 2;
            default -> 1;
        };
    }

    @Override
    public Company company(Instruction instruction, MachineType operand) {
        if (instruction instanceof Reduce reduce && isScalar(reduce, operand)) {
            return Company.SCALAR;
        }
        boolean wide = operand.isWide() || (instruction.type().isWide() && !(instruction instanceof Reduce));
        Company usual = wide ? Company.WIDE : Company.ANY;
        if (!(instruction instanceof Compute compute)) {
            return usual;
        }
        return switch (compute.primitive()) {
            case DIVIDE ->
                operand == MachineType.LONG ? Company.SCALAR : operand == MachineType.INT ? Company.WIDE : usual;
            case REMAINDER -> operand == MachineType.INT ? Company.WIDE : Company.SCALAR;
            case CONVERT ->
                operand == MachineType.LONG && compute.type().isFloating() && !isAvx512() ? Company.SCALAR : usual;
            case EXP, LN, LOG10, SIN, COS, TAN, SINH, COSH, TANH, ASIN, ACOS, ATAN, ATAN2 -> transcendental(wide);
            case POW -> isAvx512() ? transcendental(wide) : Company.SCALAR;
            default -> usual;
        };
    }

    private Company transcendental(boolean wide) {
        return !unit.hasMathLibrary() ? Company.SCALAR : wide ? Company.WIDE : Company.NARROW;
    }

    private boolean isScalar(Reduce reduce, MachineType operand) {
        boolean foldsLongs = reduce.place() == Place.STRIP && operand == MachineType.LONG;
        return reduce.place().isKeyed() || (foldsLongs && reduce.reducer() != Reducer.SUM && !isAvx512());
    }

    private boolean isAvx512() {
        return unit.bits() == 512;
    }
}

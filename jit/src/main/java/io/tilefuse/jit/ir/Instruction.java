package io.tilefuse.jit.ir;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Reducer;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * One line of a {@link Loop}. Operands are the places of earlier lines. A slot names a scalar where the pace is {@link
 * ChangeRate#CALL}, and a stream of cells everywhere else.
 */
public sealed interface Instruction {
    /** The type of the value made, or of the place written. */
    MachineType type();

    List<Integer> operands();

    /** This instruction with other operands, and with its slot, if it has one, mapped to another. */
    Instruction renumber(List<Integer> operands, IntUnaryOperator slots);

    /** Whether it only names a value, so that each loop that needs the value repeats it. */
    default boolean isLeaf() {
        return operands().isEmpty();
    }

    /** A number that lowering itself needs, as {@linkplain Atom bits}. A query's numbers are scalars instead. */
    record Constant(MachineType type, long bits) implements Instruction {
        public static Constant of(MachineType type, long number) {
            return new Constant(type, type.isFloating() ? type.storage().fromDouble((double) number) : number);
        }

        @Override
        public List<Integer> operands() {
            return List.of();
        }

        @Override
        public Instruction renumber(List<Integer> operands, IntUnaryOperator slots) {
            return this;
        }
    }

    /** Reads a scalar, the row's one cell of a stream, or the current cell. Narrow cells widen to an int. */
    record Load(ChangeRate pace, Atom cell, int slot) implements Instruction {
        @Override
        public MachineType type() {
            return MachineType.of(cell);
        }

        @Override
        public List<Integer> operands() {
            return List.of();
        }

        @Override
        public Instruction renumber(List<Integer> operands, IntUnaryOperator slots) {
            return new Load(pace, cell, slots.applyAsInt(slot));
        }
    }

    /** Applies a primitive. Bools meet only the logical ones, and the condition of a select. */
    record Compute(MachineType type, Primitive primitive, List<Integer> operands) implements Instruction {
        @Override
        public Instruction renumber(List<Integer> operands, IntUnaryOperator slots) {
            return new Compute(type, primitive, operands);
        }
    }

    /** Writes what a {@link Load} of the same pace reads. */
    record Store(ChangeRate pace, Atom cell, int slot, int value) implements Instruction {
        @Override
        public MachineType type() {
            return MachineType.of(cell);
        }

        @Override
        public List<Integer> operands() {
            return List.of(value);
        }

        @Override
        public Instruction renumber(List<Integer> operands, IntUnaryOperator slots) {
            return new Store(pace, cell, slots.applyAsInt(slot), operands.get(0));
        }
    }

    /** Combines a value, the first operand, with what a place of a stream holds. */
    record Reduce(MachineType type, Reducer reducer, Place place, int slot, List<Integer> operands)
            implements Instruction {
        @Override
        public Instruction renumber(List<Integer> operands, IntUnaryOperator slots) {
            return new Reduce(type, reducer, place, slots.applyAsInt(slot), operands);
        }

        public int value() {
            return operands.get(0);
        }

        public int key() {
            return operands.get(1);
        }
    }

    /** Where a {@link Reduce} puts its value. */
    enum Place {
        /** One place for the whole strip. The strip is combined in the value's type, which may be the narrower. */
        STRIP,
        /** The current cell. */
        CELL,
        /** The row's place plus the key. */
        ROW_PLUS_KEY,
        /** The current cell's place, at any stride, plus the key. */
        CELL_PLUS_KEY;

        public boolean isKeyed() {
            return this == ROW_PLUS_KEY || this == CELL_PLUS_KEY;
        }
    }
}

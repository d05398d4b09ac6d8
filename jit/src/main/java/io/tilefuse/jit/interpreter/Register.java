package io.tilefuse.jit.interpreter;

import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.jit.run.StripFrame;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** An array that holds one value for each cell of the strip, row after row from index 0. */
record Register(MachineType type, int number) {
    private static final int TEMPORARIES = 2;

    /** One of two registers that no value is kept in from one instruction to the next. */
    static Register temporary(MachineType type, int which) {
        return new Register(type, which);
    }

    /** A register for each instruction. A dead value's is reused first, while it is still in the processor's cache. */
    static Register[] allocate(Loop loop) {
        int[] lastUses = loop.lastUses();
        Register[] registers = new Register[lastUses.length];
        Deque<Integer> unused = new ArrayDeque<>();
        int next = TEMPORARIES;
        for (int place = 0; place < registers.length; place++) {
            for (int operand : loop.body().get(place).operands()) {
                if (lastUses[operand] == place) {
                    unused.push(registers[operand].number);
                    lastUses[operand] = 0; // An operand may be named twice.
                }
            }
            int number = lastUses[place] == 0 ? 0 : unused.isEmpty() ? next++ : unused.pop();
            registers[place] = new Register(loop.type(place), number);
        }
        return registers;
    }

    Object in(StripFrame frame, int cells) {
        return frame.register(type.storage(), number, cells);
    }

    /** Sets every cell of a strip that has this many columns, from {@linkplain io.tilefuse.api.type.Atom bits}. */
    void fill(StripFrame frame, int columns, long bits) {
        int cells = frame.rows * columns;
        Object array = in(frame, cells);
        switch (type) {
            case BOOL, INT -> Arrays.fill((int[]) array, 0, cells, (int) bits);
            case LONG -> Arrays.fill((long[]) array, 0, cells, bits);
            case FLOAT -> Arrays.fill((float[]) array, 0, cells, (float) Double.longBitsToDouble(bits));
            case DOUBLE -> Arrays.fill((double[]) array, 0, cells, Double.longBitsToDouble(bits));
        }
    }
}

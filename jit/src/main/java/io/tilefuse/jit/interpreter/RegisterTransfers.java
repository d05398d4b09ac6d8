package io.tilefuse.jit.interpreter;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.ChangeRate;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.Instruction.Store;
import io.tilefuse.jit.run.LoopBody;
import io.tilefuse.jit.run.StridedCopy;
import io.tilefuse.model.tile.Channel;

/** Moves values between registers and the frame's streams and scalars. */
final class RegisterTransfers {
    private RegisterTransfers() {}

    static LoopBody load(Load load, Register result) {
        if (load.pace() == ChangeRate.CALL) {
            return (frame, slots, from, to) -> result.fill(frame, to - from, frame.scalars[slots[load.slot()]]);
        }
        return (frame, slots, from, to) -> {
            int stream = slots[load.slot()];
            int columns = to - from;
            Object register = result.in(frame, frame.rows * columns);
            for (int row = 0; row < frame.rows; row++) {
                int start = frame.start(stream, row);
                if (load.pace() == ChangeRate.CELL) {
                    widen(load.cell(), frame.arrays[stream], start + from, register, row * columns, columns);
                } else {
                    widen(load.cell(), frame.arrays[stream], start, register, row * columns, 1);
                    StridedCopy.repeat(register, row * columns, register, row * columns, columns);
                }
            }
        };
    }

    static LoopBody store(Store store, Register value) {
        if (store.pace() == ChangeRate.CALL) {
            return (frame, slots, from, to) ->
                    frame.scalars[slots[store.slot()]] = new Channel(store.cell(), value.in(frame, 1), null).get(0);
        }
        return (frame, slots, from, to) -> {
            int stream = slots[store.slot()];
            int columns = to - from;
            Object register = value.in(frame, frame.rows * columns);
            for (int row = 0; row < frame.rows; row++) {
                narrow(register, row * columns, frame.arrays[stream], frame.start(stream, row) + from, columns);
            }
        };
    }

    private static void widen(Atom cell, Object source, int from, Object register, int to, int count) {
        int mask = cell.isSigned() ? -1 : (int) cell.greatest();
        if (source instanceof byte[] bytes && register instanceof int[] ints) {
            for (int i = 0; i < count; i++) {
                ints[to + i] = bytes[from + i] & mask;
            }
        } else if (source instanceof short[] shorts && register instanceof int[] ints) {
            for (int i = 0; i < count; i++) {
                ints[to + i] = shorts[from + i] & mask;
            }
        } else {
            System.arraycopy(source, from, register, to, count);
        }
    }

    private static void narrow(Object register, int from, Object target, int to, int count) {
        if (target instanceof byte[] bytes && register instanceof int[] ints) {
            for (int i = 0; i < count; i++) {
                bytes[to + i] = (byte) ints[from + i];
            }
        } else if (target instanceof short[] shorts && register instanceof int[] ints) {
            for (int i = 0; i < count; i++) {
                shorts[to + i] = (short) ints[from + i];
            }
        } else {
            System.arraycopy(register, from, target, to, count);
        }
    }
}

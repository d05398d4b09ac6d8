package io.tilefuse.jit.interpreter;

import io.tilefuse.jit.ir.Instruction.Reduce;
import io.tilefuse.jit.run.LoopBody;
import io.tilefuse.jit.run.StripFrame;
import io.tilefuse.model.tree.Reducer;

/** A reduction into places that keys choose. */
record Scatter(Reduce reduce, Register value, Register key) implements LoopBody {
    @Override
    public void run(StripFrame frame, int[] slots, int from, int to) {
        int stream = slots[reduce.slot()];
        int stride = frame.columnStrides[stream];
        int columns = to - from;
        Object values = value.in(frame, frame.rows * columns);
        int[] keys = (int[]) key.in(frame, frame.rows * columns);
        for (int row = 0; row < frame.rows; row++) {
            int place = frame.start(stream, row) + from * stride;
            scatter(frame.arrays[stream], place, stride, keys, values, row * columns, (row + 1) * columns);
        }
    }

    private void scatter(Object output, int place, int stride, int[] keys, Object values, int from, int to) {
        Reducer reducer = reduce.reducer();
        if (output instanceof long[] bins && values instanceof long[] longs) {
            for (int i = from; i < to; i++, place += stride) {
                bins[place + keys[i]] = combineIntegers(reducer, bins[place + keys[i]], longs[i]);
            }
        } else if (output instanceof int[] bins && values instanceof int[] ints) {
            for (int i = from; i < to; i++, place += stride) {
                bins[place + keys[i]] = (int) combineIntegers(reducer, bins[place + keys[i]], ints[i]);
            }
        } else if (output instanceof float[] bins && values instanceof float[] floats) {
            for (int i = from; i < to; i++, place += stride) {
                bins[place + keys[i]] = (float) combineFloating(reducer, bins[place + keys[i]], floats[i]);
            }
        } else {
            double[] bins = (double[]) output;
            double[] doubles = (double[]) values;
            for (int i = from; i < to; i++, place += stride) {
                bins[place + keys[i]] = combineFloating(reducer, bins[place + keys[i]], doubles[i]);
            }
        }
    }

    private static long combineIntegers(Reducer reducer, long a, long b) {
        return switch (reducer) {
            case SUM -> a + b;
            case PRODUCT -> a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
        };
    }

    private static double combineFloating(Reducer reducer, double a, double b) {
        return switch (reducer) {
            case SUM -> a + b;
            case PRODUCT -> a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
        };
    }
}

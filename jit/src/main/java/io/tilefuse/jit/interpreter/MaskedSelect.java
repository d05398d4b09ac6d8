package io.tilefuse.jit.interpreter;

import io.tilefuse.jit.run.ScalarPrimitives;
import java.util.Arrays;

/** The select, done with masks: a branch on the cells' own values would be mispredicted half the time. */
final class MaskedSelect {
    private MaskedSelect() {}

    static void select(int[] condition, Object ifTrue, Object ifFalse, Object result, int count) {
        // Most selects are for missing cells or errors, of which most strips have none.
        if (count > 0 && Arrays.equals(condition, 0, count - 1, condition, 1, count)) {
            System.arraycopy(condition[0] != 0 ? ifTrue : ifFalse, 0, result, 0, count);
        } else if (result instanceof int[] ints) {
            select(condition, (int[]) ifTrue, (int[]) ifFalse, ints, count);
        } else if (result instanceof long[] longs) {
            select(condition, (long[]) ifTrue, (long[]) ifFalse, longs, count);
        } else if (result instanceof float[] floats) {
            select(condition, (float[]) ifTrue, (float[]) ifFalse, floats, count);
        } else {
            select(condition, (double[]) ifTrue, (double[]) ifFalse, (double[]) result, count);
        }
    }

    private static void select(int[] condition, int[] a, int[] b, int[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = ScalarPrimitives.select(condition[i], a[i], b[i]);
        }
    }

    private static void select(int[] condition, long[] a, long[] b, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = ScalarPrimitives.select(condition[i], a[i], b[i]);
        }
    }

    private static void select(int[] condition, float[] a, float[] b, float[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = ScalarPrimitives.select(condition[i], a[i], b[i]);
        }
    }

    private static void select(int[] condition, double[] a, double[] b, double[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = ScalarPrimitives.select(condition[i], a[i], b[i]);
        }
    }
}

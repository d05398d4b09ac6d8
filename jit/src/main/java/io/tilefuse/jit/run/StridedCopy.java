package io.tilefuse.jit.run;

import java.util.Arrays;

/** Moves cells between strided places and the buffers in which loops want them side by side. */
public final class StridedCopy {
    private StridedCopy() {}

    /** Copies between two primitive arrays of one type. */
    public static void copy(Object source, int from, int fromStride, Object target, int to, int toStride, int count) {
        if (fromStride == 0 && toStride == 1) {
            repeat(source, from, target, to, count);
        } else if (source instanceof byte[] a && target instanceof byte[] b) {
            for (int i = 0; i < count; i++, from += fromStride, to += toStride) {
                b[to] = a[from];
            }
        } else if (source instanceof short[] a && target instanceof short[] b) {
            for (int i = 0; i < count; i++, from += fromStride, to += toStride) {
                b[to] = a[from];
            }
        } else if (source instanceof int[] a && target instanceof int[] b) {
            for (int i = 0; i < count; i++, from += fromStride, to += toStride) {
                b[to] = a[from];
            }
        } else if (source instanceof long[] a && target instanceof long[] b) {
            for (int i = 0; i < count; i++, from += fromStride, to += toStride) {
                b[to] = a[from];
            }
        } else if (source instanceof float[] a && target instanceof float[] b) {
            for (int i = 0; i < count; i++, from += fromStride, to += toStride) {
                b[to] = a[from];
            }
        } else {
            double[] a = (double[]) source;
            double[] b = (double[]) target;
            for (int i = 0; i < count; i++, from += fromStride, to += toStride) {
                b[to] = a[from];
            }
        }
    }

    /** Fills a run of the target with one cell of the source. */
    public static void repeat(Object source, int from, Object target, int to, int count) {
        if (source instanceof byte[] cells) {
            Arrays.fill((byte[]) target, to, to + count, cells[from]);
        } else if (source instanceof short[] cells) {
            Arrays.fill((short[]) target, to, to + count, cells[from]);
        } else if (source instanceof int[] cells) {
            Arrays.fill((int[]) target, to, to + count, cells[from]);
        } else if (source instanceof long[] cells) {
            Arrays.fill((long[]) target, to, to + count, cells[from]);
        } else if (source instanceof float[] cells) {
            Arrays.fill((float[]) target, to, to + count, cells[from]);
        } else {
            Arrays.fill((double[]) target, to, to + count, ((double[]) source)[from]);
        }
    }

    /** Fills a run of ints or longs with values that grow evenly, and wrap. */
    public static void ramp(long first, long stride, Object target, int to, int count) {
        if (target instanceof int[] ints) {
            for (int i = 0; i < count; i++, first += stride) {
                ints[to + i] = (int) first;
            }
        } else {
            long[] longs = (long[]) target;
            for (int i = 0; i < count; i++, first += stride) {
                longs[to + i] = first;
            }
        }
    }
}

package io.tilefuse.engine.rank;

import java.util.concurrent.ThreadLocalRandom;

/** Numbers as {@code long}s that are in the same order, and the search for the one of a given rank. */
public final class OrderedKeys {
    private OrderedKeys() {}

    public static long of(double value) {
        return flip(Double.doubleToRawLongBits(value));
    }

    static double value(long key) {
        return Double.longBitsToDouble(flip(key));
    }

    private static long flip(long bits) {
        return bits ^ ((bits >> (Long.SIZE - 1)) >>> 1);
    }

    /** Quickselect: puts in one place of a range the key that sorting would, with none after it that is smaller. */
    static void select(long[] keys, int from, int to, int place) {
        int lo = from;
        int hi = to;
        while (hi - lo > 1) {
            long pivot = keys[ThreadLocalRandom.current().nextInt(lo, hi)];
            int middle = partition(keys, lo, hi, pivot);
            if (place < middle) {
                hi = middle;
            } else if (middle > lo) {
                lo = middle;
            } else {
                // The pivot is the least, and may be all that there is. No key is so great that this overflows.
                lo = partition(keys, lo, hi, pivot + 1);
                if (place < lo) {
                    return;
                }
            }
        }
    }

    /** Moves the keys below a bound to the front, with no branch that depends on them. */
    private static int partition(long[] keys, int from, int to, long bound) {
        int front = from;
        for (int n = from; n < to; n++) {
            long key = keys[n];
            keys[n] = keys[front];
            keys[front] = key;
            front += (int) below(key, bound);
        }
        return front;
    }

    /** 1 if the first is less, else 0. The difference alone would overflow. */
    private static long below(long a, long b) {
        long difference = a - b;
        return (difference ^ ((a ^ b) & (difference ^ a))) >>> (Long.SIZE - 1);
    }
}

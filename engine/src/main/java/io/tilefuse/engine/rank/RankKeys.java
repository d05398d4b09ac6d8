package io.tilefuse.engine.rank;

import io.tilefuse.api.type.Atom;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Room for numbers, kept as integers that are in the same order, and the search for the one of a given rank. Integers
 * can be partitioned with no branch that depends on them. A float's key takes half the room of a double's.
 */
abstract sealed class RankKeys {
    /** Fewer keys than this are partitioned sooner than a sample of them is sorted. */
    private static final int LEAST_SAMPLED = 512;

    static RankKeys forValues(Atom type, int count) {
        return type == Atom.FLOAT ? new OfFloats(new int[count]) : new OfDoubles(new long[count]);
    }

    /**
     * Appends each value of a row to its lane, unless it is NaN.
     *
     * @param ends for each lane, the place of its next key
     */
    abstract void append(Object values, int cell, int cellStep, int[] ends, int lane, int laneStep, int length);

    abstract long key(int place);

    abstract double value(long key);

    abstract void sort(int from, int to);

    /** Moves the keys below a bound to the front of a range, and says where the others begin. */
    abstract int partition(int from, int to, long bound);

    /**
     * Quickselect: puts in one place of a range the key that sorting would, and gives the key that would follow it, or
     * {@link Long#MAX_VALUE} if none would.
     */
    final long select(int from, int to, int place) {
        int lo = from;
        int hi = to;
        long following = Long.MAX_VALUE;
        while (hi - lo > 1) {
            long pivot = pivot(lo, hi, place);
            int middle = partition(lo, hi, pivot);
            if (place < middle) {
                hi = middle;
                following = pivot;
            } else if (middle > lo) {
                lo = middle;
            } else {
                // The pivot is the least, and may be all that there is. No key is so great that this overflows.
                lo = partition(lo, hi, pivot + 1);
                if (place < lo) {
                    return place + 1 < lo ? pivot : Math.min(following, least(lo, hi));
                }
            }
        }
        return following;
    }

    private long least(int from, int to) {
        long least = Long.MAX_VALUE;
        for (int place = from; place < to; place++) {
            least = Math.min(least, key(place));
        }
        return least;
    }

    /** As in Floyd and Rivest's method, a sample suggests a key that leaves the place just inside the smaller part. */
    private long pivot(int from, int to, int place) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        if (to - from < LEAST_SAMPLED) {
            return key(random.nextInt(from, to));
        }
        long[] sample = new long[(int) Math.sqrt(to - from) / 2];
        for (int n = 0; n < sample.length; n++) {
            sample[n] = key(random.nextInt(from, to));
        }
        double share = (double) (place - from) / (to - from);
        double margin = Math.copySign(1 + Math.sqrt(sample.length * share * (1 - share)), 0.5 - share);
        int chosen = (int) (share * sample.length + margin);
        new OfDoubles(sample).select(0, sample.length, chosen);
        return sample[chosen];
    }

    /** The number that lies a share of the way from one to the next. */
    static double between(double a, double b, double share) {
        if (share == 0 || a == b) {
            return a;
        }
        if (Double.isInfinite(b - a)) {
            return a * (1 - share) + b * share;
        }
        // From the nearer end, so that rounding cannot pass the other.
        return share < 0.5 ? a + (b - a) * share : b - (b - a) * (1 - share);
    }

    static final class OfFloats extends RankKeys {
        private final int[] keys;

        OfFloats(int[] keys) {
            this.keys = keys;
        }

        private static int flip(int bits) {
            return bits ^ ((bits >> (Integer.SIZE - 1)) >>> 1);
        }

        @Override
        void append(Object values, int cell, int cellStep, int[] ends, int lane, int laneStep, int length) {
            float[] floats = (float[]) values;
            for (int n = 0; n < length; n++) {
                float value = floats[cell + n * cellStep];
                if (!Float.isNaN(value)) {
                    keys[ends[lane + n * laneStep]++] = flip(Float.floatToRawIntBits(value));
                }
            }
        }

        @Override
        long key(int place) {
            return keys[place];
        }

        @Override
        double value(long key) {
            return Float.intBitsToFloat(flip((int) key));
        }

        @Override
        void sort(int from, int to) {
            Arrays.sort(keys, from, to);
        }

        @Override
        int partition(int from, int to, long bound) {
            int front = from;
            for (int n = from; n < to; n++) {
                int key = keys[n];
                keys[n] = keys[front];
                keys[front] = key;
                front += (int) ((key - bound) >>> (Long.SIZE - 1));
            }
            return front;
        }
    }

    static final class OfDoubles extends RankKeys {
        private final long[] keys;

        OfDoubles(long[] keys) {
            this.keys = keys;
        }

        static long keyOf(double value) {
            return flip(Double.doubleToRawLongBits(value));
        }

        private static long flip(long bits) {
            return bits ^ ((bits >> (Long.SIZE - 1)) >>> 1);
        }

        @Override
        void append(Object values, int cell, int cellStep, int[] ends, int lane, int laneStep, int length) {
            double[] doubles = (double[]) values;
            for (int n = 0; n < length; n++) {
                double value = doubles[cell + n * cellStep];
                if (!Double.isNaN(value)) {
                    keys[ends[lane + n * laneStep]++] = keyOf(value);
                }
            }
        }

        @Override
        long key(int place) {
            return keys[place];
        }

        static double valueOf(long key) {
            return Double.longBitsToDouble(flip(key));
        }

        @Override
        double value(long key) {
            return valueOf(key);
        }

        @Override
        void sort(int from, int to) {
            Arrays.sort(keys, from, to);
        }

        @Override
        int partition(int from, int to, long bound) {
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
}

package io.tilefuse.storage.tiles;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Summary;

/**
 * Computes a channel's {@link Summary} in one pass, with a plain loop for each width. Most loops
 * test for a new extreme first: it is rare, and HotSpot makes very slow code of the bare minimum and maximum.
 */
final class Summaries {
    /** Floating runs this long are summed directly and then in pairs, which keeps the sum's error near one run's. */
    private static final int RUN = 2048;

    private Summaries() {}

    static Summary of(Channel channel) {
        byte[] present = channel.present();
        if (present == null) {
            return of(channel, 0, channel.length());
        }
        Channel dense = Channel.allocate(channel.type(), present.length);
        int count = 0;
        int runStart = 0;
        for (int cell = 0; cell <= present.length; cell++) {
            if (cell == present.length || present[cell] == 0) {
                if (cell > runStart) {
                    System.arraycopy(channel.values(), runStart, dense.values(), count, cell - runStart);
                    count += cell - runStart;
                }
                runStart = cell + 1;
            }
        }
        return of(dense, 0, count);
    }

    private static Summary of(Channel channel, int from, int to) {
        Atom type = channel.type();
        if (from == to) {
            return new Summary(0, 0, type.greatest(), type.least(), 0);
        }
        if (type.isFloating() && to - from > RUN) {
            int middle = (from + to) >>> 1;
            return combineFloating(of(channel, from, middle), of(channel, middle, to));
        }
        Object values = channel.values();
        return switch (type) {
            case BOOL, CHAR, OCTET -> ByteSummary.of((byte[]) values, from, to, type.isSigned());
            case USHORT, SHORT -> shorts((short[]) values, from, to, type.isSigned() ? -1 : 0xffff);
            case ULONG, LONG -> ints((int[]) values, from, to, type.isSigned() ? -1 : 0xffff_ffffL);
            case UINT64, INT64 -> longs((long[]) values, from, to, type.isSigned() ? 0 : Long.MIN_VALUE);
            case FLOAT -> floats((float[]) values, from, to);
            case DOUBLE -> doubles((double[]) values, from, to);
        };
    }

    private static Summary combineFloating(Summary a, Summary b) {
        return new Summary(
                a.count() + b.count(),
                a.nans() + b.nans(),
                ordered(Math.min(ordered(a.min()), ordered(b.min()))),
                ordered(Math.max(ordered(a.max()), ordered(b.max()))),
                bits(Double.longBitsToDouble(a.sum()) + Double.longBitsToDouble(b.sum())));
    }

    private static Summary shorts(short[] values, int from, int to, int mask) {
        int min = Integer.MAX_VALUE;
        int max = Integer.MIN_VALUE;
        long sum = 0;
        for (int n = from; n < to; n++) {
            int value = values[n] & mask;
            if (value < min || value > max) {
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
            sum += value;
        }
        return new Summary(to - from, 0, min, max, sum);
    }

    private static Summary ints(int[] values, int from, int to, long mask) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        long sum = 0;
        for (int n = from; n < to; n++) {
            long value = values[n] & mask;
            if (value < min || value > max) {
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
            sum += value;
        }
        return new Summary(to - from, 0, min, max, sum);
    }

    private static Summary longs(long[] values, int from, int to, long flip) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        long sum = 0;
        for (int n = from; n < to; n++) {
            min = Math.min(min, values[n] ^ flip);
            max = Math.max(max, values[n] ^ flip);
            sum += values[n];
        }
        return new Summary(to - from, 0, min ^ flip, max ^ flip, sum);
    }

    private static Summary floats(float[] values, int from, int to) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        int nans = 0;
        double sum = 0;
        for (int n = from; n < to; n++) {
            double value = values[n];
            sum += value;
            if (Double.isNaN(value)) {
                nans++;
            } else if (value <= min || value >= max) {
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
        }
        return new Summary(to - from, nans, bits(min), bits(max), bits(sum));
    }

    private static Summary doubles(double[] values, int from, int to) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        int nans = 0;
        double sum = 0;
        for (int n = from; n < to; n++) {
            double value = values[n];
            sum += value;
            if (Double.isNaN(value)) {
                nans++;
            } else if (value <= min || value >= max) {
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
        }
        return new Summary(to - from, nans, bits(min), bits(max), bits(sum));
    }

    /** Turns a double's bits into an integer of the same order, with -0 below 0, and back again. */
    private static long ordered(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    private static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }
}

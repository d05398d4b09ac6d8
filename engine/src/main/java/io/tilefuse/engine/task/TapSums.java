package io.tilefuse.engine.task;

import io.tilefuse.model.remap.TapTable;
import io.tilefuse.model.tile.Channel;
import java.util.Arrays;

/** The weighted means, or the extremes, of a block of a remap while its taps come in, part by part. It is for one thread. */
final class TapSums {
    private final double[] totals;
    private final double[] weights;

    /** 1 for maxima, -1 for minima, and 0 for means. Minima are kept as the maxima of their negatives. */
    private final int extreme;

    TapSums(int cells, int extreme) {
        this.totals = new double[cells];
        this.weights = new double[cells];
        this.extreme = extreme;
        // A sum starts from -0, so that a lone tap keeps its sign.
        Arrays.fill(totals, extreme == 0 ? -0.0 : Double.NEGATIVE_INFINITY);
    }

    /** Takes in the taps of each of the maps that the channel has. */
    void add(TapTable taps, Channel values) {
        int maps = totals.length / taps.targets();
        for (int map = 0; map < maps; map++) {
            add(taps, values, map * (values.length() / maps), map * taps.targets());
        }
    }

    /** For one map, which starts at a place in the channel and at another in the sums. */
    private void add(TapTable taps, Channel values, int map, int first) {
        float[] floats = values.values() instanceof float[] narrow ? narrow : null;
        double[] doubles = floats == null ? (double[]) values.values() : totals;
        for (int target = 0; target < taps.targets(); target++) {
            double total = totals[first + target];
            double weight = weights[first + target];
            for (int tap = taps.starts()[target]; tap < taps.starts()[target + 1]; tap++) {
                int cell = map + (taps.cells()[tap] >> 1);
                double value = floats != null ? floats[cell] : doubles[cell];
                if (!Double.isNaN(value)) {
                    total = extreme == 0 ? total + value * taps.weights()[tap] : Math.max(total, extreme * value);
                    weight += taps.weights()[tap];
                } else if ((taps.cells()[tap] & 1) != 0) {
                    total = Double.NaN;
                }
            }
            totals[first + target] = total;
            weights[first + target] = weight;
        }
    }

    double[] results() {
        Arrays.setAll(
                totals,
                n -> weights[n] <= 0 ? Double.NaN : extreme == 0 ? totals[n] / weights[n] : extreme * totals[n]);
        return totals;
    }

    /** The means of maps of floats whose taps all lie in one part, as most do. They need no sums kept. */
    static void means(TapTable taps, float[] values, float[] results) {
        int targets = taps.targets();
        int maps = results.length / targets;
        int size = values.length / maps;
        int map = 0;
        for (; map + 4 <= maps; map += 4) {
            meansOfFour(taps, values, size, results, map);
        }
        for (; map < maps; map++) {
            for (int target = 0; target < targets; target++) {
                results[map * targets + target] = mean(taps, target, values, map * size);
            }
        }
    }

    /** Four maps share the walk over the taps, and their sums do not wait for each other. One that meets a gap starts again. */
    private static void meansOfFour(TapTable taps, float[] values, int size, float[] results, int map) {
        int[] starts = taps.starts();
        int[] cells = taps.cells();
        double[] shares = taps.weights();
        int targets = taps.targets();
        double[] totals = new double[4];
        for (int target = 0, tap = 0; target < targets; target++) {
            double first = -0.0;
            double second = -0.0;
            double third = -0.0;
            double fourth = -0.0;
            double weight = 0;
            for (int end = starts[target + 1]; tap < end; tap++) {
                int cell = map * size + (cells[tap] >> 1);
                double share = shares[tap];
                first += values[cell] * share;
                second += values[cell + size] * share;
                third += values[cell + 2 * size] * share;
                fourth += values[cell + 3 * size] * share;
                weight += share;
            }
            totals[0] = first;
            totals[1] = second;
            totals[2] = third;
            totals[3] = fourth;
            for (int n = 0; n < 4; n++) {
                results[(map + n) * targets + target] = Double.isNaN(totals[n])
                        ? mean(taps, target, values, (map + n) * size)
                        : quotient(totals[n], weight);
            }
        }
    }

    private static float mean(TapTable taps, int target, float[] values, int map) {
        int[] cells = taps.cells();
        double[] shares = taps.weights();
        double total = -0.0;
        double weight = 0;
        for (int tap = taps.starts()[target], end = taps.starts()[target + 1]; tap < end; tap++) {
            float value = values[map + (cells[tap] >> 1)];
            if (!Float.isNaN(value)) {
                total += value * shares[tap];
                weight += shares[tap];
            } else if ((cells[tap] & 1) != 0) {
                return Float.NaN;
            }
        }
        return quotient(total, weight);
    }

    private static float quotient(double total, double weight) {
        return weight <= 0 ? Float.NaN : (float) (total / weight);
    }
}

package io.tilefuse.engine.series;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The condensers by their definitions. Each takes the pairs of cells that are there, in order, and never none. */
enum NaiveCondenser {
    SUM("add_cells(%s%.0s", (a, b) -> DoubleStream.of(a).sum()),
    MIN("min_cells(%s%.0s", (a, b) -> DoubleStream.of(a).min().orElseThrow()),
    MAX("max_cells(%s%.0s", (a, b) -> DoubleStream.of(a).max().orElseThrow()),
    FIRST("first_cells(%s%.0s", (a, b) -> a[0]),
    LAST("last_cells(%s%.0s", (a, b) -> a[a.length - 1]),
    MAX_BY("max_by(%s, %s", (a, b) -> a[placeOf(b, DoubleStream.of(b).max().orElseThrow())]),
    MIN_BY("min_by(%s, %s", (a, b) -> a[placeOf(b, DoubleStream.of(b).min().orElseThrow())]),
    MODE("mode_cells(%s%.0s", (a, b) -> mode(a)),
    MEDIAN("median_cells(%s%.0s", (a, b) -> percentile(a, 50)),
    // Those above round nothing, so that another condenser can compare their results.
    PERCENTILES("percentile_cells(%s%.0s, (10, 35, 90)", (a, b) -> percentile(a, 35)),
    COUNT(
            "count_cells(%s > 0%.0s",
            (a, b) -> DoubleStream.of(a).filter(cell -> cell > 0).count()),
    LONGEST_RUN("longest_run(%s > -1%.0s", (a, b) -> longestRun(a)),
    MEAN("avg_cells(%s%.0s", (a, b) -> mean(a)),
    VARIANCE("var_pop(%s + 1e9d%.0s", (a, b) -> products(a, a) / a.length),
    DEVIATION("stddev_samp(%s%.0s", (a, b) -> Math.sqrt(products(a, a) / (a.length - 1))),
    WEIGHTED_MEAN("avg_cells(%s weighted by abs(%s) + 1", NaiveCondenser::weightedMean),
    CORRELATION("corr(%s + 1e9d, %s", (a, b) -> products(a, b) / Math.sqrt(products(a, a) * products(b, b))),
    COVARIANCE("covar_pop(%s, %s", (a, b) -> products(a, b) / a.length),
    SAMPLE_COVARIANCE("covar_samp(%s, %s", (a, b) -> products(a, b) / (a.length - 1)),
    SLOPE("regr_slope(%s, %s - 1e9d", (a, b) -> products(a, b) / products(b, b)),
    INTERCEPT("regr_intercept(%s, %s", (a, b) -> mean(a) - products(a, b) / products(b, b) * mean(b));

    private final String opening;
    private final ToDoubleBiFunction<double[], double[]> definition;

    NaiveCondenser(String opening, ToDoubleBiFunction<double[], double[]> definition) {
        this.opening = opening;
        this.definition = definition;
    }

    String call(String first, String second, String clauses) {
        String call = opening.formatted(first, second) + " " + clauses + ")";
        return this == PERCENTILES ? "sel(" + call + ", percentile(35))" : call;
    }

    boolean isExact() {
        return compareTo(MEDIAN) <= 0;
    }

    boolean ranks() {
        return this == MODE || this == MEDIAN || this == PERCENTILES;
    }

    /** The result of some cells, of which NaN is missing, if at least so many are there. */
    double of(double[] first, double[] second, double least) {
        boolean hasKey = this == MAX_BY || this == MIN_BY;
        boolean pairs = !opening.contains("%.0s");
        int[] there = IntStream.range(0, first.length)
                .filter(n -> (hasKey || !Double.isNaN(first[n])) && !(pairs && Double.isNaN(second[n])))
                .toArray();
        if (there.length < least || there.length == 0) {
            return this == COUNT && least == 0 ? 0 : Double.NaN;
        }
        return this == LONGEST_RUN
                ? longestRun(first)
                : definition.applyAsDouble(
                        IntStream.of(there).mapToDouble(n -> first[n]).toArray(),
                        IntStream.of(there).mapToDouble(n -> second[n]).toArray());
    }

    private static int placeOf(double[] cells, double value) {
        return IntStream.range(0, cells.length)
                .filter(n -> cells[n] == value)
                .findFirst()
                .orElseThrow();
    }

    private static double mean(double[] cells) {
        return DoubleStream.of(cells).sum() / cells.length;
    }

    private static double weightedMean(double[] cells, double[] others) {
        return IntStream.range(0, cells.length)
                        .mapToDouble(n -> cells[n] * (Math.abs(others[n]) + 1))
                        .sum()
                / DoubleStream.of(others).map(other -> Math.abs(other) + 1).sum();
    }

    private static double products(double[] a, double[] b) {
        double meanOfA = mean(a);
        double meanOfB = mean(b);
        return IntStream.range(0, a.length)
                .mapToDouble(n -> (a[n] - meanOfA) * (b[n] - meanOfB))
                .sum();
    }

    private static double percentile(double[] cells, double percentage) {
        double[] sorted = DoubleStream.of(cells).sorted().toArray();
        double rank = percentage / 100 * (sorted.length - 1);
        return sorted[(int) rank] + (sorted[(int) Math.ceil(rank)] - sorted[(int) rank]) * (rank % 1);
    }

    private static double mode(double[] cells) {
        Map<Double, Integer> counts = new TreeMap<>();
        DoubleStream.of(cells).forEach(cell -> counts.merge(cell + 0.0, 1, Integer::sum));
        return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    private static double longestRun(double[] cells) {
        int longest = 0;
        int run = 0;
        for (double cell : cells) {
            run = cell > -1 ? run + 1 : 0;
            longest = Math.max(longest, run);
        }
        return longest;
    }
}

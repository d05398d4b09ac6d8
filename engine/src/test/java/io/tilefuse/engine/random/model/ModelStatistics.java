package io.tilefuse.engine.random.model;

import java.util.List;

/** Floating sums, whose terms may be taken in any order. They are exact only where no order would round. */
final class ModelStatistics {
    private static final double TOLERANCE = 1e-12;

    private ModelStatistics() {}

    static Number sum(List<Number> terms, int divisor) {
        double sum = terms.stream().mapToDouble(Approximate::centre).sum();
        double magnitude = 0;
        double inherited = 0;
        boolean exact = true;
        for (Number term : terms) {
            double x = Approximate.centre(term);
            magnitude += Double.isFinite(x) ? Math.abs(x) : 0;
            inherited += Approximate.tolerance(term);
            exact &= !(term instanceof Approximate) && x * 1024 == Math.rint(x * 1024);
        }
        Undecided.when(magnitude > Double.MAX_VALUE / 2, "a partial sum may overflow");
        exact &= magnitude < 0x1p42 && (magnitude > 0 || !terms.contains(-0.0));
        return exact || !Double.isFinite(sum)
                ? (Number) (sum / divisor)
                : new Approximate(sum / divisor, (inherited + TOLERANCE * magnitude) / divisor + Double.MIN_VALUE);
    }

    static Number product(List<Number> factors) {
        double product = 1;
        double orders = 0;
        for (Number factor : factors) {
            double x = factor.doubleValue();
            product *= x;
            orders += x == 0 || !Double.isFinite(x) ? 0 : Math.abs(Math.log10(Math.abs(x)));
        }
        Undecided.when(orders > 300, "a partial product may overflow or vanish");
        return product == 0 || !Double.isFinite(product)
                ? (Number) product
                : new Approximate(product, TOLERANCE * Math.abs(product));
    }

    /** A variance or its root. The tolerance is far below what summing squares loses when the mean is large. */
    static Number spread(List<Number> numbers, int divisor, boolean root) {
        if (numbers.isEmpty() || numbers.stream().anyMatch(x -> !Double.isFinite(x.doubleValue()))) {
            return Double.NaN;
        }
        Undecided.when(numbers.stream().anyMatch(x -> Math.abs(x.doubleValue()) > 1e140), "a square may overflow");
        double first = numbers.get(0).doubleValue();
        double offset =
                numbers.stream().mapToDouble(x -> x.doubleValue() - first).sum() / numbers.size();
        double variance = numbers.stream()
                        .mapToDouble(x -> Math.pow(x.doubleValue() - first - offset, 2))
                        .sum()
                / divisor;
        double noise = TOLERANCE * Math.abs(first + offset);
        double tolerance = 100 * TOLERANCE * variance + noise * (Math.sqrt(variance) + noise) + Double.MIN_NORMAL;
        return root
                ? new Approximate(Math.sqrt(variance), tolerance / Math.sqrt(variance + tolerance))
                : new Approximate(variance, tolerance);
    }
}

package io.tilefuse.benchmarks.rig;

/**
 * A query for one number, and the right answer.
 *
 * @param tolerance the relative error allowed
 */
public record CheckedQuery(String query, double expected, double tolerance) {
    public static CheckedQuery exact(String query, double expected) {
        return new CheckedQuery(query, expected, 0);
    }

    public void check(String answer) {
        if (!(Math.abs(Double.parseDouble(answer) - expected) <= tolerance * Math.abs(expected))) {
            throw new IllegalStateException("%s gave %s instead of %s".formatted(query, answer.strip(), expected));
        }
    }
}

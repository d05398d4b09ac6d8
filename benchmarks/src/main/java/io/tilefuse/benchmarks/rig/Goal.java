package io.tilefuse.benchmarks.rig;

/** A goal and whether a figure met it. It fills the last two columns of a row. */
public record Goal(String goal, boolean met) {
    public static Goal atMost(double figure, double limit) {
        return new Goal("at most " + Table.format(limit), figure <= limit);
    }

    public static Goal atLeast(double figure, double limit) {
        return new Goal("at least " + Table.format(limit), figure >= limit);
    }
}

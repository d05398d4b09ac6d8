package io.tilefuse.benchmarks.rig;

/** A goal and whether a figure met it. It fills the last two columns of a row. */
public record Target(String goal, boolean met) {
    public static Target atMost(double figure, double limit) {
        return new Target("at most " + Table.format(limit), figure <= limit);
    }

    public static Target atLeast(double figure, double limit) {
        return new Target("at least " + Table.format(limit), figure >= limit);
    }
}

package io.tilefuse.model.tree;

/** The value that a fraction of the others do not exceed, interpolated linearly between its neighbours. */
public record Quantile(double fraction) implements OrderStatistic {
    @Override
    public String toString() {
        return "quantile " + fraction;
    }
}

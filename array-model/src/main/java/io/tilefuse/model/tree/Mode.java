package io.tilefuse.model.tree;

/** The most frequent value, and the least of those that are equally so. */
public record Mode() implements OrderStatistic {
    @Override
    public String toString() {
        return "mode";
    }
}

package io.tilefuse.model.tree;

import java.io.Serializable;

/**
 * The value that a fraction of the others do not exceed, interpolated linearly between its neighbours. It takes floats
 * or doubles, passes over those that are NaN, and gives a double, which is NaN if there are no others.
 */
public record Quantile(double fraction) implements Combiner, Serializable {}

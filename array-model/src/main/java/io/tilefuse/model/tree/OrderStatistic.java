package io.tilefuse.model.tree;

import java.io.Serializable;

/**
 * A value that is found among all the others in their order. It takes floats or doubles, passes over those that are
 * NaN, and gives a double, which is NaN if there are no others.
 */
public sealed interface OrderStatistic extends Combiner, Serializable permits Quantile, Mode {}

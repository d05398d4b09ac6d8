package io.tilefuse.model.tree;

/** How a condenser makes one value of many. */
public sealed interface Combiner permits Reducer, OrderStatistic, StatePart, Blend {}

package io.tilefuse.model.tree;

/**
 * One number of the state that a monoid reaches over the {@link Members} of one index, in their order. The condenser has
 * an operand for each number of the state of a single point.
 */
public record StatePart(Monoid monoid, int number) implements Combiner {}

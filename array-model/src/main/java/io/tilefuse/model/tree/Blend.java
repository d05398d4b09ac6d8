package io.tilefuse.model.tree;

import io.tilefuse.model.remap.Remapping;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Makes a cell of another grid from the cells that a remapping names, among those of the condenser's two indices. The
 * last two operands are its row and column. It takes floats or doubles, of which NaN is missing, and gives the same.
 *
 * @param statistic of the taps' values, or else it is their weighted mean
 */
public record Blend(Remapping remapping, @Nullable OrderStatistic statistic) implements Combiner, Serializable {}

package io.tilefuse.model.exchange;

import io.tilefuse.model.array.TiledArray;
import java.util.List;

/**
 * The cells of a file, in the order in which the file keeps them.
 *
 * @param axisOrder the query's axis {@code i} is axis {@code axisOrder.get(i)} of {@code cells}
 */
public record DecodedArray(TiledArray cells, List<Integer> axisOrder) {}

package io.tilefuse.model.tile;

import io.tilefuse.api.type.Atom;
import java.io.Serializable;

/**
 * What the index knows about one channel of a tile without reading it. Values are {@linkplain Atom bits}.
 *
 * @param count the cells that are not holes
 * @param nans how many of those are NaN
 * @param min the least of the others, with -0 below 0; the type's greatest value if there are none
 * @param max the greatest of the others; the type's least value if there are none
 * @param sum of all cells, NaN too: a double for a floating type, else an {@code int64} that wraps
 */
public record Summary(int count, int nans, long min, long max, long sum) implements Serializable {}

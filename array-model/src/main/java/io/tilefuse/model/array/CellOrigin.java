package io.tilefuse.model.array;

import io.tilefuse.model.space.Domain;

/**
 * Where the cells in a box of an {@link ArraySource} come from. Equal origins have equal cells.
 *
 * @param content names cells that never change: a tile as it was written, or a variable of a file at one stamp together
 *     with all that decides how its values become cells
 * @param box the whole place of those cells in the array, not cut to the region that was asked about
 */
public record CellOrigin(String content, Domain box) {}

package io.tilefuse.model;

import java.util.List;
import java.util.Optional;

/**
 * The cell work that an encoder needs done before it sees an array. Kernels do it, fused with the rest of the query.
 *
 * @param colors applied first, if there is one
 * @param cellType what the cells are then cast to, band by band
 * @param axisOrder the encoder's axis {@code i} is the array's axis {@code axisOrder.get(i)}
 */
public record EncoderInput(Optional<ColorMap> colors, CellType cellType, List<Integer> axisOrder) {}

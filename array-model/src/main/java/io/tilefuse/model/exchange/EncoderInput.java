package io.tilefuse.model.exchange;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.axes.Nodata;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The cell work that an encoder needs done before it sees an array. Kernels do it, fused with the rest of the query.
 *
 * @param colors applied first, if there is one
 * @param cellType what the cells are then cast to, band by band
 * @param axisOrder the encoder's axis {@code i} is the array's axis {@code axisOrder.get(i)}
 * @param flipped the array's axes that the encoder wants from their far end
 * @param marks for each channel of {@code cellType}, the {@linkplain Atom bits} that stand in a missing cell. With
 *     none, the encoder's tiles say which cells are missing
 */
public record EncoderInput(
        Optional<ColorMap> colors, CellType cellType, List<Integer> axisOrder, Set<Integer> flipped, List<Long> marks) {
    public EncoderInput(Optional<ColorMap> colors, CellType cellType, List<Integer> axisOrder) {
        this(colors, cellType, axisOrder, Set.of(), List.of());
    }

    public EncoderInput flipping(Set<Integer> axes) {
        return new EncoderInput(colors, cellType, axisOrder, axes, marks);
    }

    public EncoderInput marking(Nodata nodata) {
        return new EncoderInput(colors, nodata.type(), axisOrder, flipped, nodata.marks());
    }
}

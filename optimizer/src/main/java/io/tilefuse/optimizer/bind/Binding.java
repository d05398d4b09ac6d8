package io.tilefuse.optimizer.bind;

import io.tilefuse.model.NullSet;
import io.tilefuse.model.TiledArray;
import io.tilefuse.optimizer.value.Cells;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/**
 * The array that a variable of the {@code from} clause stands for.
 *
 * @param oid absent for an element of a virtual collection
 * @param report the text of {@code dbinfo}, from its options
 */
public record Binding(
        TiledArray array, List<String> axisNames, NullSet nulls, OptionalLong oid, UnaryOperator<String> report) {
    public Cells cells() {
        return Cells.of(array, axisNames, nulls);
    }
}

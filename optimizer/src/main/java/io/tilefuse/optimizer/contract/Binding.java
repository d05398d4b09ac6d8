package io.tilefuse.optimizer.contract;

import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.tile.TiledArray;
import io.tilefuse.model.type.NullSet;
import io.tilefuse.optimizer.value.Cells;
import io.tilefuse.optimizer.value.Meanings;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/**
 * The array that a variable of the {@code from} clause stands for.
 *
 * @param oid absent for an element of a virtual collection
 * @param report the text of {@code dbinfo}, from its options
 */
public record Binding(
        TiledArray array, Metadata metadata, NullSet nulls, OptionalLong oid, UnaryOperator<String> report) {
    public Cells cells() {
        return Meanings.attach(Cells.of(array, nulls), metadata);
    }
}

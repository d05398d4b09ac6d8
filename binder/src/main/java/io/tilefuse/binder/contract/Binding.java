package io.tilefuse.binder.contract;

import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.MetadataFlow;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.type.NullSet;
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
    public BoundCells cells() {
        return MetadataFlow.attach(BoundCells.of(array, nulls), metadata);
    }
}

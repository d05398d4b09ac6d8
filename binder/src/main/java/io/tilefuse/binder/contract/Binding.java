package io.tilefuse.binder.contract;

import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.MetadataFlow;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.type.NullSet;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.UnaryOperator;

/**
 * An array of a collection or of files, as a variable of the {@code from} clause.
 *
 * @param oid absent for an element of a virtual collection
 * @param report the text of {@code dbinfo}, from its options
 */
public record Binding(
        TiledArray array, Metadata metadata, NullSet nulls, OptionalLong oid, UnaryOperator<String> report)
        implements FromArray {
    public BoundCells cells() {
        return MetadataFlow.attach(BoundCells.of(array, nulls), metadata);
    }

    @Override
    public String version() {
        return array.asSource()
                .map(ArraySource::version)
                .orElseGet(() -> UUID.randomUUID().toString());
    }

    @Override
    public Binding forMaps() {
        return array.asSource()
                .map(source -> new Binding(source.forMaps(), metadata, nulls, oid, report))
                .orElse(this);
    }
}

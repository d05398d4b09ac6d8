package io.tilefuse.ingest.join;

import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;

/** The array of a collection, to which more files are joined. */
public record ExistingArray(String collection, CellType cellType, Domain domain, Metadata metadata) {
    /** For an array that has metadata. */
    public static ExistingArray of(String collection, ArraySource array) {
        return new ExistingArray(
                collection, array.cellType(), array.domain(), array.metadata().orElseThrow());
    }

    /** Whether it has a field of this name, or those of a picture of this name. */
    boolean hasFieldsOf(String name) {
        return cellType instanceof StructType struct
                && struct.names().stream().anyMatch(field -> field.equals(name) || field.startsWith(name + "_"));
    }
}

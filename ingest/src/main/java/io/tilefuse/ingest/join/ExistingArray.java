package io.tilefuse.ingest.join;

import io.tilefuse.api.type.CellType;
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
}

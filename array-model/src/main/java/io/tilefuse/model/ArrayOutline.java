package io.tilefuse.model;

import io.tilefuse.model.axes.Metadata;

/**
 * What is known of a result before it is computed.
 *
 * @param domain {@link Domain#POINT} for a scalar
 * @param mayBeMissing whether any cell can be missing, which needs {@link Metadata#nullFill}
 */
public record ArrayOutline(CellType cellType, Domain domain, NullSet nulls, Metadata metadata, boolean mayBeMissing) {
    /** An array as rasdaman knows it. */
    public static ArrayOutline plain(CellType cellType, Domain domain, NullSet nulls) {
        return new ArrayOutline(cellType, domain, nulls, Metadata.plain(domain.dimension(), cellType), false);
    }
}

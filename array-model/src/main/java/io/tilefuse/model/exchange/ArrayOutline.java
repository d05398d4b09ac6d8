package io.tilefuse.model.exchange;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.NullSet;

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

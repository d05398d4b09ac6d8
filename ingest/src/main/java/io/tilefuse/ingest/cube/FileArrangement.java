package io.tilefuse.ingest.cube;

import io.tilefuse.api.Overlap;
import java.io.Serializable;

/**
 * How the files of a cube lie to each other.
 *
 * @param rule which of them counts where they overlap
 * @param partial whether some file has only a part of the map
 * @param moved whether some file is regridded or turned round
 */
public record FileArrangement(Overlap rule, boolean overlapping, boolean partial, boolean moved)
        implements Serializable {
    /** Whether files have the same steps of the whole map, and must agree in them. */
    public boolean repeatsSteps() {
        return overlapping && !partial && rule == Overlap.ERROR;
    }
}

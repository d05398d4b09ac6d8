package io.tilefuse.engine.wire;

import io.tilefuse.model.space.Domain;
import java.io.Serializable;

/** Where an executor gets the cells that a stage reads. */
public sealed interface ParcelInput extends Serializable permits ArrayExcerpt, StageRecipe, ParcelInput.Extent {
    /** Only a domain, of which the stage asks no more than whether a place lies inside. */
    record Extent(Domain domain) implements ParcelInput {}
}

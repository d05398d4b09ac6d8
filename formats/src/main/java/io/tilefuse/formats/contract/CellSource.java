package io.tilefuse.formats.contract;

import io.tilefuse.model.tile.Tile;
import org.jspecify.annotations.Nullable;

/** An array's cells as consecutive runs, last axis fastest. A run may have any length, and its holes are missing cells. */
public interface CellSource {
    /** The next run, or null after the last. */
    @Nullable
    Tile next();
}

package io.tilefuse.engine.wire;

import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.SourceAddress;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.TileAddress;

/** How an executor gets at the cells that a parcel names and does not carry. */
public interface CellFinder {
    TileRef tile(TileAddress address);

    ArraySource source(SourceAddress address);
}

package io.tilefuse.storage;

import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.TiledArray;
import io.tilefuse.storage.tiles.Origin;
import java.util.List;
import java.util.Optional;

/** One version of an array. Its cell type is its collection's, field names included. */
public interface StoredArray extends TiledArray {
    long oid();

    /** A text that no other version of any array in this database has. */
    String version();

    Layout layout();

    /** What the array means, unless it is only cells. It is read once and then cached. */
    Optional<Metadata> metadata();

    long tileCount();

    /** Where the cells in a region come from. Versions that agree in this have the same cells there. */
    List<Origin> origins(Domain region);

    /** The size of the cells before compression, without holes. */
    long cellBytes();
}

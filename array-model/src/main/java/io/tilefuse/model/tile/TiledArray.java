package io.tilefuse.model.tile;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.type.CellType;
import java.util.List;
import java.util.Optional;

/** Cells that a query can read: a version of a stored array, a literal, an upload or a decoded file. Thread-safe. */
public interface TiledArray {
    CellType cellType();

    Domain domain();

    /** Whether the domain may have a cell that no tile covers, or that its tile marks as a hole. */
    boolean hasHoles();

    /** The grid that the tiles mostly follow. Work cut along it touches few tiles at a time. */
    Grid grid();

    /** Disjoint tiles that cover all the cells in the region. Each meets the region; none is read yet. */
    List<TileRef> tiles(Domain region);

    /** Some of the same cells, stored again to be read quickly. */
    default Optional<Overview> overview() {
        return Optional.empty();
    }

    /** Over how many stores the tiles are dealt, and so how many are worth loading at once. */
    default int stores() {
        return 1;
    }
}

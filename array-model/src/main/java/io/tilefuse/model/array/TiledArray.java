package io.tilefuse.model.array;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.TileRef;
import java.util.List;
import java.util.Optional;

/** Cells that a query can read: an {@link ArraySource}, a literal, an upload or the outputs of a stage. Thread-safe. */
public interface TiledArray {
    CellType cellType();

    Domain domain();

    /** Whether the domain may have a cell that no tile covers, or that its tile marks as a hole. */
    boolean hasHoles();

    /** The same for one channel. */
    default boolean hasHoles(int channel) {
        return hasHoles();
    }

    /** The grid that the tiles mostly follow. Work cut along it touches few tiles at a time. */
    Grid grid();

    /** Disjoint tiles that cover all the cells in the region. Each meets the region; none is read yet. */
    List<TileRef> tiles(Domain region);

    /**
     * Arrays over the same domain whose channels, in turn, are this one's. Each can be read without the others, so a
     * query that wants one band loads only the part that has it.
     */
    default List<TiledArray> parts() {
        return List.of(this);
    }

    /** Whether a tile may be decoded anew each time that it is loaded, unless the array knows the {@link ReadPlan}. */
    default boolean decodesTiles() {
        return false;
    }

    /**
     * The same cells for one run, with each tile kept for as long as the plan needs it. They may be cut into other tiles.
     * A source gives one that equals it.
     */
    default TiledArray readBy(ReadPlan plan) {
        return this;
    }

    /** Some of the same cells, stored again to be read quickly. */
    default Optional<Overview> overview() {
        return Optional.empty();
    }

    /** This array, if it is a source and not one that a query made or was handed. */
    default Optional<ArraySource> asSource() {
        return Optional.empty();
    }
}

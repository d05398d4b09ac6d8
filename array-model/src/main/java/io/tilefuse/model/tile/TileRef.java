package io.tilefuse.model.tile;

import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** A tile's place in an array, and the way to its cells. */
public interface TileRef {
    /** A tile that is made each time it is loaded. */
    static TileRef of(Domain box, Supplier<Tile> cells) {
        return new TileRef() {
            @Override
            public Domain box() {
                return box;
            }

            @Override
            public Tile load() {
                return cells.get();
            }
        };
    }

    Domain box();

    /** Fetches the cells, which may wait for storage. Any thread may call it. */
    Tile load();

    /**
     * The cells for the only reader that is going to want them. They enter no cache, and may lie in the pool's arrays.
     *
     * @param wanted says of each channel whether it will be read. The others may hold anything
     */
    default Tile borrow(ChannelPool pool, IntPredicate wanted) {
        return load();
    }

    /** One summary per channel, or none if the cells have to be read to know anything. */
    default List<Summary> summaries() {
        return List.of();
    }

    /** Whether {@link #load} would answer without going to storage, as things stand now. */
    default boolean isCached() {
        return true;
    }

    /** The boxes of the stored tiles or the chunks that {@link #load} decodes whole. A part of a chunk costs all of it. */
    default List<Domain> decodedBoxes() {
        return List.of(box());
    }

    /** The bytes that {@link #load} reads from storage when the tile is not cached. */
    default long storedBytes() {
        return 0;
    }
}

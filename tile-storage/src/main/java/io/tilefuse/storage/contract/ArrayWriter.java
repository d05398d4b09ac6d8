package io.tilefuse.storage.contract;

import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.function.Function;

/** Takes the tiles of one insert, update or re-tiling. */
public interface ArrayWriter {
    long oid();

    /** The array as the change had it when this writer began. For an insert it is all holes. */
    StoredArray before();

    /**
     * The tiles to write, each made when it is asked for. For an update they are the whole of each old tile that meets
     * the region, and new tiles for the rest of it. For a re-tiling they are the new tiles that meet any old one.
     */
    List<Domain> boxes();

    /**
     * Leaves out the new tiles that meet no occupied box, so that a sparse write does not pay for the space between them.
     * It must come before the first {@link #put}.
     *
     * @param occupiedWithin gives the occupied boxes that meet a region
     */
    void confineTo(Function<Domain, List<Domain>> occupiedWithin);

    /**
     * Stores the complete content of one of the {@link #boxes}, at most once. Several threads may call it at a time.
     * The tile goes into the cache, so its arrays must never be written again. Outside an update's region the cells
     * must be the old ones.
     */
    void put(Domain box, Tile tile);

    /** Sets the metadata of the array as it will be. Without this it keeps what it has, which must still fit. */
    void describe(Metadata metadata);

    /** Makes the tiles part of the change, once every {@link #put} has returned, and gives the array with them. */
    StoredArray finish();
}

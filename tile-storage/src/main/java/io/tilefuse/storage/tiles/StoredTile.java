package io.tilefuse.storage.tiles;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Summary;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.entry.TreeEntry;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A tile as the index knows it.
 *
 * @param store the number of the store that has its BLOB
 * @param storedBytes the length of its BLOB, or zero for a constant tile, whose summaries say all there is to say
 */
public record StoredTile(TileSource source, int store, long id, Domain box, long storedBytes, List<Summary> summaries)
        implements TileRef, TreeEntry {
    @Override
    public Tile load() {
        return source.store().load(this);
    }

    @Override
    public Tile borrow(ChannelPool pool, IntPredicate wanted) {
        return source.store().borrow(this, pool, wanted);
    }

    @Override
    public boolean isCached() {
        return isConstant() || source.store().isCached(id);
    }

    boolean isConstant() {
        return storedBytes == 0;
    }

    /** The size of the cells that are not holes. */
    public long cellBytes() {
        long bytes = 0;
        for (int n = 0; n < summaries.size(); n++) {
            bytes += (long) summaries.get(n).count() * source.channels().get(n).bytes();
        }
        return bytes;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof StoredTile that && id == that.id && box.equals(that.box);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }

    @Override
    public String toString() {
        return "tile " + id + " at " + box + " of array " + source.oid();
    }
}

package io.tilefuse.storage;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import io.tilefuse.storage.tiles.StoredTile;
import io.tilefuse.storage.tiles.TileSource;
import io.tilefuse.storage.tiles.TileStore;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** All that a {@link TileReader} in another process needs to know of a tile. */
public final class TileAddress implements Serializable {
    private static final long serialVersionUID = 1;

    private final int store;
    private final long oid;
    private final Atom[] channels;
    private final byte[] entry;

    private TileAddress(StoredTile tile) {
        store = tile.store();
        oid = tile.source().oid();
        channels = tile.source().channels().toArray(Atom[]::new);
        RecordWriter out = new RecordWriter();
        tile.source().write(out, tile);
        entry = out.seal();
    }

    /** The address of a tile of a stored array. It is good for as long as the tile's snapshot is open. */
    public static Optional<TileAddress> of(TileRef tile) {
        return tile instanceof StoredTile stored ? Optional.of(new TileAddress(stored)) : Optional.empty();
    }

    /** The number of the store that has the tile. */
    public int store() {
        return store;
    }

    TileRef in(TileStore tiles) {
        return new TileSource(tiles, oid, List.of(channels)).read(RecordReader.open(entry, () -> "a tile's address"));
    }
}

package io.tilefuse.storage;

import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.NoPeers;
import io.tilefuse.storage.location.StoreAddress;
import io.tilefuse.storage.postgres.PostgresStores;
import io.tilefuse.storage.tiles.TileStore;
import java.util.List;

/** Reads tiles straight from their stores, for a process that has not opened the database. Thread-safe. */
public final class TileReader implements AutoCloseable {
    private final BaseDatabase database;
    private final TileStore tiles;

    /**
     * Connects to a store when a tile of it is first loaded.
     *
     * @param stores as {@link Store#stores} lists them once the snapshot is open
     * @param cacheBytes the most memory for decoded tiles
     */
    public TileReader(List<StoreAddress> stores, long cacheBytes) {
        database = new BaseDatabase(new PostgresStores(stores), new NoPeers());
        tiles = new TileStore(database, cacheBytes);
    }

    /** The tile, which is not read yet. */
    public TileRef tile(TileAddress address) {
        return address.in(tiles);
    }

    @Override
    public void close() {
        database.close();
    }
}

package io.tilefuse.server.dealing;

/** A tile of the level that a viewer looks at. */
record TileSpot(long column, long row) {
    static TileSpot of(TileKey key) {
        return new TileSpot(key.place().column(), key.place().row());
    }
}

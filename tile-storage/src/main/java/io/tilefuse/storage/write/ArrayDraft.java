package io.tilefuse.storage.write;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.entry.TreeRoot;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.snapshot.ArrayVersion;
import io.tilefuse.storage.tiles.StoredTile;
import io.tilefuse.storage.tiles.TileSource;
import io.tilefuse.storage.tiling.Declustering;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The next version of an array, while its tiles are added and removed. Thread-safe. */
public final class ArrayDraft {
    /** Edits reach the index in batches, which rewrite each page once. This bounds the memory that one takes. */
    private static final int MOST_PENDING_SUMMARIES = 1 << 15;

    private final Staging staging;
    private final TileSource source;
    private final Layout.Compression compression;
    private final Declustering declustering;
    private final List<StoredTile> added = new ArrayList<>();
    private final List<StoredTile> removed = new ArrayList<>();
    private ArrayVersion array;

    public ArrayDraft(ArrayVersion start, Staging staging) {
        this.staging = staging;
        source = start.source();
        compression = start.layout().compression();
        declustering = new Declustering(start.grid(), start.domain(), start.oid() / Catalog.OID_STEP - 1);
        array = start;
    }

    /** Stores a tile in a place that is free, or whose tile has been removed. */
    public Optional<StoredTile> add(Domain box, Tile tile) {
        Optional<StoredTile> stored =
                source.write(declustering.storeOf(box, staging.stores()), box, tile, compression, staging);
        stored.ifPresent(this::index);
        return stored;
    }

    /** Lists a tile that is stored already. */
    synchronized void index(StoredTile tile) {
        added.add(tile);
        if (added.size() * source.channels().size() >= MOST_PENDING_SUMMARIES) {
            applyEdits();
        }
    }

    /** Removes a tile that was there when {@link #current} was last called, or at the start. */
    synchronized void remove(StoredTile tile) {
        lift(tile);
        staging.retire(tile.id());
    }

    /** Takes a tile out of the index and keeps its cells, for another place. */
    synchronized void lift(StoredTile tile) {
        removed.add(tile);
    }

    public synchronized ArrayVersion current() {
        applyEdits();
        return array;
    }

    private void applyEdits() {
        long cellBytes = array.cellBytes() + cellBytes(added) - cellBytes(removed);
        TreeRoot root = array.index().edit(removed.stream().map(StoredTile::box).toList(), added, staging);
        array = array.with(array.entry().withTiles(root, cellBytes));
        added.clear();
        removed.clear();
    }

    private static long cellBytes(List<StoredTile> tiles) {
        return tiles.stream().mapToLong(StoredTile::cellBytes).sum();
    }
}

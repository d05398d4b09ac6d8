package io.tilefuse.storage.snapshot;

import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.CollectionEntry;
import io.tilefuse.storage.index.BoxTree;
import io.tilefuse.storage.index.PageStore;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.metadata.MetadataStore;
import io.tilefuse.storage.tiles.TileStore;

/** Where the immutable parts of every version are kept. */
public record Repository(
        BaseDatabase database, TileStore tiles, PageStore pages, MetadataStore metadata, ChannelCounts counts) {
    private static final long LEAST_PAGE_CACHE_BYTES = 4 << 20;

    /** Decoded tiles may take {@code cacheBytes}, and index pages an eighth as much again. */
    public static Repository over(BaseDatabase database, long cacheBytes) {
        PageStore pages = new PageStore(database, Math.max(LEAST_PAGE_CACHE_BYTES, cacheBytes / 8));
        return new Repository(
                database, new TileStore(database, cacheBytes), pages, new MetadataStore(pages), new ChannelCounts());
    }

    public BoxTree<ArrayEntry> arraysOf(CollectionEntry collection) {
        return new BoxTree<>(pages, ArrayEntry.FORMAT, collection.arrays());
    }
}

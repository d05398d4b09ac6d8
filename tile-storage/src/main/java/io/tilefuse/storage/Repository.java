package io.tilefuse.storage;

import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.CollectionEntry;
import io.tilefuse.storage.index.BoxTree;
import io.tilefuse.storage.index.PageStore;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.metadata.MetadataStore;
import io.tilefuse.storage.tiles.TileStore;

/** Where the immutable parts of every version are kept. */
record Repository(BaseDatabase database, TileStore tiles, PageStore pages, MetadataStore metadata) {
    Repository(BaseDatabase database, TileStore tiles, PageStore pages) {
        this(database, tiles, pages, new MetadataStore(pages));
    }

    BoxTree<ArrayEntry> arraysOf(CollectionEntry collection) {
        return new BoxTree<>(pages, ArrayEntry.FORMAT, collection.arrays());
    }
}

package io.tilefuse.storage.catalog;

import io.tilefuse.storage.entry.TreeRoot;

/**
 * A collection in the catalog.
 *
 * @param id stays the same when the collection is renamed
 * @param arrays a tree of {@link ArrayEntry}
 */
public record CollectionEntry(long id, String name, String setType, TreeRoot arrays) {}

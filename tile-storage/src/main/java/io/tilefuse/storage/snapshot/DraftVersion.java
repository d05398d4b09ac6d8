package io.tilefuse.storage.snapshot;

import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.catalog.CatalogMerge;
import io.tilefuse.storage.catalog.CollectionEntry;
import io.tilefuse.storage.index.BoxTree;
import io.tilefuse.storage.jdbc.Staging;
import java.util.Map;

/**
 * A version of the database with a transaction's work laid over it. Neither part changes once it is in here.
 *
 * @param catalog has the transaction's types and collections, but each collection's root as it was published
 * @param collections by id, those in which arrays were written
 */
public record DraftVersion(Catalog catalog, Map<Long, CollectionDraft> collections) {
    public static DraftVersion of(Catalog published) {
        return new DraftVersion(published, Map.of());
    }

    /**
     * The catalog that has this draft's work and all that others have committed since it began.
     *
     * @throws RasqlException if both wrote the same thing
     */
    public Catalog rebase(Catalog base, Catalog latest, Repository repository, Staging staging) {
        Catalog merged = CatalogMerge.of(base, catalog, latest);
        for (Map.Entry<Long, CollectionDraft> draft : collections.entrySet()) {
            CollectionEntry mine = catalog.collectionWithId(draft.getKey()).orElseThrow();
            CollectionEntry target = merged.collectionWithId(mine.id())
                    .filter(found -> found.setType().equals(mine.setType()))
                    .orElseThrow(() -> CatalogMerge.conflict("the collection " + mine.name()));
            BoxTree<ArrayEntry> arrays = repository.arraysOf(target);
            if (!target.arrays().equals(mine.arrays())) {
                draft.getValue().requireUntouchedIn(arrays, mine.name());
            }
            merged = merged.withArrays(mine.id(), draft.getValue().writeOnto(arrays, staging));
        }
        return merged;
    }
}

package io.tilefuse.storage.snapshot;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.contract.StoredCollection;

/** What a statement sees where there is no database: the predefined types, and no collection. */
public final class EmptySnapshot extends CatalogSnapshot {
    public EmptySnapshot() {
        super(Catalog.fresh());
    }

    @Override
    public StoredCollection collection(String name) {
        throw ErrorCode.UNKNOWN_COLLECTION
                .error("there is no collection %s, since no database is open", name)
                .advise("If that is a folder of files, write its path between double quotes.");
    }

    @Override
    public void close() {}
}

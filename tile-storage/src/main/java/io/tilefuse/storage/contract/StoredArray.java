package io.tilefuse.storage.contract;

import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.tile.Layout;

/** One version of an array in a database. Its cell type is its collection's, field names included. */
public interface StoredArray extends ArraySource {
    long oid();

    Layout layout();
}

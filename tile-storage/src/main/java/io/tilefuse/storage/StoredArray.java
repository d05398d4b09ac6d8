package io.tilefuse.storage;

import io.tilefuse.model.Layout;
import io.tilefuse.model.TiledArray;

/** One version of an array. Its cell type is its collection's, field names included. */
public interface StoredArray extends TiledArray {
    long oid();

    Layout layout();

    long tileCount();

    /** The size of the cells before compression, without holes. */
    long cellBytes();
}

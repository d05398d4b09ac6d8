package io.tilefuse.storage.contract;

import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.storage.link.LinkIndex;
import java.util.Map;
import java.util.Optional;

/** One version of an array in a database. Its cell type is its collection's, field names included. */
public interface StoredArray extends ArraySource {
    long oid();

    Layout layout();

    /** The files that hold the cells of a linked array. Such an array has no tiles, and only the engine can read it. */
    Optional<LinkIndex> linkedFiles();

    /** The options that its files were joined with, by name. There are none if it was not imported. */
    Map<String, String> importOptions();
}

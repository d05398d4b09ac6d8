package io.tilefuse.ingest.cube;

import io.tilefuse.model.space.Domain;
import java.util.List;

/** Finds the files of a cube by their place, and opens none. Thread-safe. */
public interface FileIndex {
    /** Those whose boxes meet the region, in an order that depends on nothing else.  */
    List<PlacedFile> search(Domain region);

    /** An index in memory. */
    static FileIndex of(List<PlacedFile> files) {
        return SortedFiles.of(files);
    }
}

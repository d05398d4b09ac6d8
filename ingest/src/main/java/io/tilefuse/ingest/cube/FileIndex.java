package io.tilefuse.ingest.cube;

import io.tilefuse.model.space.Domain;
import java.util.List;

/** Finds the files of a cube by their place, and opens none. Thread-safe. */
public interface FileIndex {
    /** Those whose boxes meet the region, in an order that depends on nothing else.  */
    List<PlacedFile> search(Domain region);

    /** The parts of a region that files fill. They may overlap. */
    default List<Domain> placesIn(Domain region) {
        return search(region).stream()
                .flatMap(file -> file.layout().runsIn(region).stream().map(file.layout()::placeOf))
                .flatMap(place -> place.intersection(region).stream())
                .toList();
    }

    /** An index in memory. */
    static FileIndex of(List<PlacedFile> files) {
        return SortedFiles.of(files);
    }
}

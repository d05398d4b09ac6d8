package io.tilefuse.ingest;

import io.tilefuse.ingest.copy.TileSink;
import io.tilefuse.ingest.cube.FileIndex;
import io.tilefuse.ingest.join.CubePlan;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Relocation;
import java.util.Optional;
import java.util.function.Consumer;

/** The place that files are imported into. */
public interface ImportTarget {
    /** The array that the files join, unless they make a new one. It has metadata. */
    Optional<? extends ArraySource> array();

    /** Throws if a new array like the cube could not be laid out as was asked. */
    void requireStorable(CubePlan cube);

    /** Makes room for the cube, has the tiles under some files filled, and gives the array as it then is. */
    TiledArray write(CubePlan cube, Domain region, FileIndex files, Consumer<TileSink> filler);

    /** Gives the array other metadata and no new cells. */
    TiledArray describe(Relocation relocation, Metadata metadata);
}

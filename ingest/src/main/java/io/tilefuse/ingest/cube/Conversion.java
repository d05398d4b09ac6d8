package io.tilefuse.ingest.cube;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Metadata;
import java.io.Serializable;

/** A change that a file's cells go through before they are placed. It is plain data, whose text tells it from any other. */
public interface Conversion extends Serializable {
    /**
     * The changed cells, from index 0. None is read until it is asked for.
     *
     * @param ofFile what the file itself says of the variable
     */
    TiledArray apply(TiledArray cells, Metadata ofFile);
}

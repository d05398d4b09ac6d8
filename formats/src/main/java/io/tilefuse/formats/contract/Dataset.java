package io.tilefuse.formats.contract;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Metadata;

/**
 * One variable of a file.
 *
 * @param cells in the file's axis order, from index 0. Their grid is the file's own chunks
 * @param unpacked whether a scale or an offset was applied to them
 */
public record Dataset(TiledArray cells, Metadata metadata, boolean unpacked) {
    public Dataset(TiledArray cells, Metadata metadata) {
        this(cells, metadata, false);
    }
}

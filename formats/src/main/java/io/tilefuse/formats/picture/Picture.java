package io.tilefuse.formats.picture;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Optional;

/** The first image of a file, and what that file alone says about it. */
public interface Picture extends AutoCloseable {
    /** y, then x. */
    Domain domain();

    /** The type of each band. */
    CellType sample();

    /** For each band, the name of its colour, or else its number. */
    List<String> bandNames();

    PictureTags tags();

    /**
     * The stored samples, as cells of a type with as many bands.
     *
     * @param nodata what the parts that were never written hold, or empty for 0
     */
    TiledArray cells(CellType type, String nodata);

    /** One band of bytes that is 0 where the picture has no data. */
    Optional<TiledArray> mask();

    /** Smaller copies with the same bands. They are closed with this. */
    default List<Picture> overviews() {
        return List.of();
    }

    @Override
    void close();

    /** The cells with numbered bands, as {@code decode} gives them. No tag is read that they do not need. */
    TiledArray plainCells();
}

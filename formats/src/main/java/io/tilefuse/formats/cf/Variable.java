package io.tilefuse.formats.cf;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Attribute;
import java.util.List;
import java.util.Map;

/** A named array in a container. One that cannot be read says so only when its cells or texts are asked for. */
public interface Variable {
    /** Within its group. It is empty for a store that is a single array. */
    String name();

    /** A name for each axis, which is empty where the file gives none. A scalar has no axes. */
    List<String> dimensions();

    /** All of them, {@code _FillValue} too, but not those by which the container names dimensions. */
    Map<String, Attribute> attributes();

    /** Whether its items are texts. A last axis that only runs along their characters is not among the dimensions. */
    boolean isText();

    /** Whether cells that were never written hold netCDF's {@linkplain DefaultFill default fill value}. */
    default boolean isPrefilled() {
        return false;
    }

    /** The numbers as they are stored, from index 0. */
    TiledArray cells();

    /** The texts, last axis fastest. */
    List<String> texts();
}

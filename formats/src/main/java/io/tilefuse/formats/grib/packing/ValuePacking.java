package io.tilefuse.formats.grib.packing;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.tile.Channel;

/** One way to store the values of a field. */
public interface ValuePacking {
    /**
     * The values of a data section, as {@code float} or {@code double}.
     *
     * @param count how many it holds, which leaves out the points that a bitmap hides
     */
    Channel unpack(Bytes data, int count);

    default Atom type() {
        return Atom.FLOAT;
    }

    /** Whether it has a way of its own to say that a value is missing. */
    default boolean marksHoles() {
        return false;
    }

    /** Throws if the values cannot be read. It lets a file's other variables be read, and is asked before any cell is. */
    default void requireSupported() {}
}

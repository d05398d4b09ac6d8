package io.tilefuse.model.axes;

import java.io.Serializable;
import java.util.OptionalInt;

/**
 * A coordinate reference system, in each of the spellings that its source gave or that follow from them. Whatever they
 * say about the order of axes, x is east and y is north.
 *
 * @param proj PROJ parameters, or empty if it is not understood and can only be passed on
 * @param wkt the text of the source, or empty
 */
public record Crs(OptionalInt epsg, String proj, String wkt) implements Serializable {
    /** An optional cannot be serialized. */
    private record PlainCrs(int epsg, String proj, String wkt) implements Serializable {
        private Object readResolve() {
            return new Crs(epsg == 0 ? OptionalInt.empty() : OptionalInt.of(epsg), proj, wkt);
        }
    }

    private Object writeReplace() {
        return new PlainCrs(epsg.orElse(0), proj, wkt);
    }
}

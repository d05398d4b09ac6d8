package io.tilefuse.formats.picture;

import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The types and axes of pictures that are read. */
public final class PixelTypes {
    /** The size of the tiles in which rows are handed out. */
    public static final int SLAB_BYTES = 1 << 20;

    private PixelTypes() {}

    /** The cell type that {@code decode} gives. */
    public static CellType numbered(CellType sample, int bands) {
        return bands == 1 ? sample : StructType.numbered(Collections.nCopies(bands, sample));
    }

    /** A cell type with a field for each name, if there are several. */
    public static CellType named(CellType sample, List<String> names) {
        return names.size() == 1
                ? sample
                : new StructType(names.stream()
                        .map(name -> new StructType.Field(name, sample))
                        .toList());
    }

    /** The names of one to four bands of colour. */
    public static List<String> colors(int bands) {
        return (bands < 3 ? List.of("grey", "alpha") : List.of("red", "green", "blue", "alpha")).subList(0, bands);
    }

    /** That of a picture with no place on the earth: y, then x. */
    public static Metadata metadata(CellType type) {
        return Metadata.plain(2, type).withAxes(List.of(axis("y", Axis.Role.Y), axis("x", Axis.Role.X)));
    }

    private static Axis axis(String name, Axis.Role role) {
        return new Axis(name, role, "", Optional.empty(), Map.of());
    }
}

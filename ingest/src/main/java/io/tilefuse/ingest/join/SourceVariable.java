package io.tilefuse.ingest.join;

import io.tilefuse.api.type.CellType;
import io.tilefuse.ingest.cube.Conversion;
import io.tilefuse.ingest.cube.VariableReading;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.TileRef;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What the header and the name of a file say about one of its variables.
 *
 * @param field the name of the field that it fills; empty if it is the whole cell
 * @param outerAxes of one coordinate each, which the name gives or the file states apart from the variable's own axes
 * @param chunks the grid that the file keeps its cells in
 * @param unpacked whether a scale or an offset is applied to its values
 */
public record SourceVariable(
        SourceFile file,
        VariableReading reading,
        String field,
        List<Axis> outerAxes,
        CellType cellType,
        Domain domain,
        Grid chunks,
        Metadata metadata,
        boolean unpacked,
        boolean hasHoles) {

    /** Whether the file's name may give this axis its coordinate. */
    static boolean isUndatedStep(Axis axis, long extent) {
        return extent == 1
                && axis.name().equalsIgnoreCase("time")
                && axis.times().isEmpty();
    }

    String variable() {
        return reading.variable();
    }

    /**
     * This variable after a conversion.
     *
     * @param described what its axes and bands then are
     * @param makesReals whether the conversion turns integers into reals
     */
    public SourceVariable converted(Conversion conversion, Metadata described, boolean makesReals) {
        TiledArray cells = conversion.apply(new HeaderOnly(cellType, domain, hasHoles, chunks), metadata);
        return new SourceVariable(
                file,
                reading.then(conversion),
                field,
                outerAxes,
                cells.cellType(),
                cells.domain(),
                cells.grid(),
                described,
                unpacked || makesReals,
                cells.hasHoles());
    }

    /** All that is known of the cells while the file is closed. */
    private record HeaderOnly(CellType cellType, Domain domain, boolean hasHoles, Grid grid) implements TiledArray {
        @Override
        public List<TileRef> tiles(Domain region) {
            throw new IllegalStateException("only the header has been read");
        }
    }

    /** The outer axes, and then the variable's own. */
    List<Axis> axes() {
        return Stream.concat(outerAxes.stream(), metadata.axes().stream()).toList();
    }

    /** This variable with another axis in the place of one of its own. */
    SourceVariable withAxis(Axis old, Axis other) {
        Metadata changed = metadata.withAxis(metadata.axes().indexOf(old), other);
        return new SourceVariable(
                file, reading, field, outerAxes, cellType, domain, chunks, changed, unpacked, hasHoles);
    }

    /** The extents along the {@link #axes}. */
    long[] extents() {
        return LongStream.concat(outerAxes.stream().mapToLong(axis -> 1), Arrays.stream(domain.extents()))
                .toArray();
    }

    @Override
    public String toString() {
        return variable().isEmpty() ? file.toString() : variable() + " in " + file;
    }
}

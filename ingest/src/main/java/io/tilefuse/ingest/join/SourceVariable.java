package io.tilefuse.ingest.join;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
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
        String variable,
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

    /** The outer axes, and then the variable's own. */
    List<Axis> axes() {
        return Stream.concat(outerAxes.stream(), metadata.axes().stream()).toList();
    }

    /** This variable with another axis in the place of one of its own. */
    SourceVariable withAxis(Axis old, Axis other) {
        Metadata changed = metadata.withAxis(metadata.axes().indexOf(old), other);
        return new SourceVariable(
                file, variable, field, outerAxes, cellType, domain, chunks, changed, unpacked, hasHoles);
    }

    /** The extents along the {@link #axes}. */
    long[] extents() {
        return LongStream.concat(outerAxes.stream().mapToLong(axis -> 1), Arrays.stream(domain.extents()))
                .toArray();
    }

    @Override
    public String toString() {
        return variable.isEmpty() ? file.toString() : variable + " in " + file;
    }
}

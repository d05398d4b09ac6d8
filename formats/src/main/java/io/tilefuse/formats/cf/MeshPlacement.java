package io.tilefuse.formats.cf;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.mesh.DerivedMeshes;
import io.tilefuse.model.mesh.MeshOutline;
import java.util.List;
import java.util.function.Consumer;

/** Puts a variable's axes on the grid of its latitudes and longitudes with two axes, unless those are needless or untrue. */
record MeshPlacement(MeshVariables variables, List<String> dimensions, Consumer<String> omissions) {
    /** @param hasSystem whether a grid mapping places the axes, and so says all that the latitudes and longitudes do */
    List<Axis> applyTo(List<Axis> axes, boolean hasSystem) {
        int rows = dimensions.indexOf(variables.rowDimension());
        int columns = dimensions.indexOf(variables.columnDimension());
        Axis down = axes.get(rows);
        Axis across = axes.get(columns);
        boolean hasNumbers = down.numbers().isPresent() && across.numbers().isPresent();
        if (hasSystem) {
            return axes;
        }

        if (MeshReader.isTooLarge(variables)) {
            return without(axes, "they have more than %,d cells".formatted(MeshOutline.MOST_CELLS));
        }
        MeshReader reader = new MeshReader(variables);
        // The rows of a swath have times too, but each lies elsewhere.
        if (across.times().isPresent() || (down.times().isPresent() && reader.hasRowsInOnePlace())) {
            return without(axes, "they are those of stations along a time");
        }
        if (reader.moves()) {
            return without(
                    axes,
                    "they change along %s, as those of a moving nest do"
                            .formatted(variables.latitudes().dimensions().get(0)));
        }
        if (hasNumbers
                && across.isLongitude()
                && down.isLatitude()
                && reader.repeats(across.numbers().get(), down.numbers().get())) {
            return axes;
        }
        if (variables.lacksStatedCorners()) {
            omissions.accept(
                    "The file lacks four corners for each cell of %s, so cells reach halfway to their neighbours."
                            .formatted(variables));
        }
        return down.role() == Axis.Role.X && across.role() == Axis.Role.Y
                ? MeshAxes.placed(axes, DerivedMeshes.transposed(reader.mesh()), rows, columns)
                : MeshAxes.placed(axes, reader.mesh(), columns, rows);
    }

    private List<Axis> without(List<Axis> axes, String reason) {
        omissions.accept("The array has no %s, since %s. Import each with --variable, into a collection of its own."
                .formatted(variables, reason));
        return axes;
    }
}

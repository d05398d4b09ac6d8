package io.tilefuse.optimizer.bind;

import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.optimizer.value.Cells;
import java.util.stream.IntStream;

/** The two axes of an array that lie on a map, by their numbers. */
record MapAxes(Cells array, int x, int y) {
    /** @param purpose what needs them, for the error if the array has none */
    static MapAxes of(Cells array, String purpose) {
        requireUpright(array);
        return new MapAxes(array, find(array, Axis.Role.X, purpose), find(array, Axis.Role.Y, purpose));
    }

    static void requireUpright(Cells array) {
        if (array.frame().rotation().isPresent()) {
            throw ErrorCode.NO_COORDINATES
                    .error("this array's grid is rotated, so its rows and columns have no coordinates of their own")
                    .advise("Select by index, as in a[x(0:99), y(0:99)].");
        }
    }

    private static int find(Cells array, Axis.Role role, String purpose) {
        return IntStream.range(0, array.dimension())
                .filter(n -> array.axes().get(n).meaning().role() == role
                        && array.axes().get(n).meaning().numbers().isPresent())
                .findFirst()
                .orElseThrow(() -> ErrorCode.NO_COORDINATES
                        .error("%s needs an array with x and y coordinates", purpose)
                        .advise(
                                array.hasDistinctNames()
                                        ? "Its axes are " + String.join(", ", array.names()) + "."
                                        : "Import a file that has them."));
    }

    Axis xAxis() {
        return array.axes().get(x).meaning();
    }

    Axis yAxis() {
        return array.axes().get(y).meaning();
    }
}

package io.tilefuse.model.axes;

import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.MeshPlaces;
import io.tilefuse.model.mesh.MeshWindow;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * How an array lies in a picture. Axes that are known to be x and y are followed, with north up and east to the right.
 * The first axes stand in for those that are not known, x before y.
 *
 * @param x the axis that runs from left to right
 * @param y the axis that runs from top to bottom
 * @param flipsX whether the picture starts at the far end of the x axis
 */
public record Orientation(int x, int y, boolean flipsX, boolean flipsY) {
    /** The array has two axes or more. */
    public static Orientation of(Metadata meaning) {
        OptionalInt knownY = meaning.axisWith(Axis.Role.Y);
        int x = meaning.axisWith(Axis.Role.X).orElse(knownY.equals(OptionalInt.of(0)) ? 1 : 0);
        int y = knownY.orElse(x == 0 ? 1 : 0);
        return MeshAxes.ofMap(meaning.axes())
                .map(Orientation::of)
                .orElseGet(() -> new Orientation(x, y, isFlipped(meaning, x), isFlipped(meaning, y)));
    }

    /** A curvilinear grid goes by the steps along its middle row and column, most of which head one way. */
    private static Orientation of(MeshAxes axes) {
        MeshWindow window = axes.window();
        MeshPlaces places = window.mesh().centres();
        int width = window.columns();
        int[] row = IntStream.range(0, width)
                .map(n -> window.cell(window.rows() / 2 * width + n))
                .filter(places::has)
                .toArray();
        int[] column = IntStream.range(0, window.rows())
                .map(n -> window.cell(n * width + width / 2))
                .filter(places::has)
                .toArray();
        return new Orientation(
                axes.x(), axes.y(), rise(places.longitudes(), row) < 0, rise(places.latitudes(), column) > 0);
    }

    private static double rise(Degrees degrees, int[] cells) {
        return IntStream.range(1, cells.length)
                .mapToDouble(n -> Math.signum(MeshPlaces.shortWay(degrees.get(cells[n]) - degrees.get(cells[n - 1]))))
                .sum();
    }

    public boolean flips(int axis) {
        return axis == x ? flipsX : axis == y && flipsY;
    }

    /** A rotated grid's coordinates are its file's columns and rows, which both rise. */
    private static boolean isFlipped(Metadata meaning, int n) {
        Axis axis = meaning.axes().get(n);
        boolean falls = axis.role() == Axis.Role.Y && meaning.rotation().isEmpty();
        return axis.role() != Axis.Role.OTHER
                && axis.numbers()
                        .map(numbers -> numbers.get(numbers.size() - 1) - numbers.get(0))
                        .filter(rise -> falls ? rise > 0 : rise < 0)
                        .isPresent();
    }
}

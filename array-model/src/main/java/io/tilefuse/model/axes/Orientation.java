package io.tilefuse.model.axes;

import java.util.OptionalInt;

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
        return new Orientation(x, y, isFlipped(meaning, x), isFlipped(meaning, y));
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

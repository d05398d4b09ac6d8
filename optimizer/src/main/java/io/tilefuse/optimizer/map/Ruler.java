package io.tilefuse.optimizer.map;

import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.Listed;
import io.tilefuse.model.axes.Numbers;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One axis of a map, as cells in order. A <em>place</em> counts them from the least coordinate up, whichever way the axis
 * runs. Longitudes that come again after a whole turn, as 360 after 0, have no place.
 */
public final class Ruler {
    private final int length;
    private final boolean descends;
    private final double[] centres;
    private final double[] starts;
    private final double[] ends;

    public Ruler(Axis axis) {
        Listed all = cellsOf(axis);
        CellBounds<Numbers> bounds = all.bounds().orElseThrow();
        length = (int) all.size();
        descends = all.get(length - 1L) < all.get(0);
        if (!IntStream.range(1, length).allMatch(place -> all.get(turn(place - 1)) < all.get(turn(place)))) {
            throw ErrorCode.NO_COORDINATES
                    .error("the coordinates of %s are not in order, so its cells have no edges", axis.name())
                    .advise("Sort it, as in sort a along %1$s as i by coord(a, %1$s)[i].".formatted(axis.name()));
        }
        double again =
                axis.isLongitude() ? all.get(turn(0)) + Axis.TURN - all.slack(turn(0)) : Double.POSITIVE_INFINITY;
        centres = IntStream.range(0, length)
                .mapToDouble(place -> all.get(turn(place)))
                .filter(centre -> centre < again)
                .toArray();
        starts = new double[size()];
        ends = new double[size()];
        Arrays.setAll(starts, place -> bounds.lower().get(turn(place)));
        Arrays.setAll(ends, place -> bounds.upper().get(turn(place)));
        if (size() < length) {
            // A file may give each copy of the seam one half of the cell.
            starts[0] = Math.min(starts[0], bounds.lower().get(turn(size())) - Axis.TURN);
        }
        for (int place = 1; place < size(); place++) {
            // Cells that overlap, or that only rounding keeps apart, meet.
            if (starts[place] - ends[place - 1] <= all.slack(turn(place))) {
                double between = (starts[place] + ends[place - 1]) / 2;
                starts[place] = Math.max(centres[place - 1], Math.min(centres[place], between));
                ends[place - 1] = starts[place];
            }
        }
    }

    /** The centres of an axis, with bounds. A cell whose size nothing tells is one unit wide. */
    static Listed cellsOf(Axis axis) {
        Listed all = axis.bounded().unwrapped();
        return all.bounds().isPresent() ? all : all.within(new CellBounds<>(all.moved(n -> -0.5), all.moved(n -> 0.5)));
    }

    /** The number of offsets. */
    int length() {
        return length;
    }

    /** The number of places. */
    int size() {
        return centres.length;
    }

    double centre(int place) {
        return centres[place];
    }

    /** A place's lower edge, which beside a gap is not the upper edge of the one before. */
    double start(int place) {
        return starts[place];
    }

    double end(int place) {
        return ends[place];
    }

    /** The offset of a place, and the place of an offset. */
    int turn(int place) {
        return descends ? length - 1 - place : place;
    }

    /** The offset of the cell that holds a coordinate, or -1. */
    public int offsetAt(double coordinate) {
        int last = size() - 1;
        if (!(coordinate >= starts[0] && coordinate < ends[last])) {
            return -1;
        }
        // Most axes are regular, and then the guess is right.
        int guess = Math.min(last, (int) ((coordinate - starts[0]) / (ends[last] - starts[0]) * size()));
        int place = starts[guess] <= coordinate && coordinate < ends[guess] ? guess : firstReaching(coordinate);
        return starts[place] <= coordinate ? turn(place) : -1;
    }

    /** The same longitude within the 360 degrees east of the first edge. */
    public double wrapped(double longitude) {
        return longitude - Axis.TURN * Math.floor((longitude - starts[0]) / Axis.TURN);
    }

    /** The first place whose centre lies above a coordinate. */
    int firstAbove(double coordinate) {
        return countUpTo(centres, coordinate);
    }

    /** The first place that reaches above a coordinate. */
    int firstReaching(double coordinate) {
        return countUpTo(ends, coordinate);
    }

    /** The last place that starts below a coordinate. */
    int lastStarting(double coordinate) {
        return countUpTo(starts, Math.nextDown(coordinate)) - 1;
    }

    private static int countUpTo(double[] rising, double bound) {
        int found = Arrays.binarySearch(rising, bound + 0.0);
        return found < 0 ? -found - 1 : found + 1;
    }
}

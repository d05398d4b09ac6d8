package io.tilefuse.binder.map;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import java.util.Arrays;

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
        Numbers all = cellsOf(axis);
        length = (int) Coordinates.listing(all.size()).count();
        descends = all.get(length - 1L) < all.get(0);
        double again =
                axis.isLongitude() ? all.get(turn(0)) + Axis.TURN - all.slack(turn(0)) : Double.POSITIVE_INFINITY;
        int places = 1;
        for (int place = 1; place < length; place++) {
            if (!(all.get(turn(place - 1)) < all.get(turn(place)))) {
                throw ErrorCode.NO_COORDINATES
                        .error("the coordinates of %s are not in order, so its cells have no edges", axis.name())
                        .advise("Sort it, as in sort a along %1$s as i by coord(a, %1$s)[i].".formatted(axis.name()));
            }
            places += all.get(turn(place)) < again ? 1 : 0;
        }
        centres = new double[places];
        starts = new double[places];
        ends = new double[places];
        for (int place = 0; place < places; place++) {
            centres[place] = all.get(turn(place));
            starts[place] = all.start(turn(place));
            ends[place] = all.end(turn(place));
            // Cells that overlap, or that only rounding keeps apart, meet.
            if (place > 0
                    && starts[place] != ends[place - 1]
                    && starts[place] - ends[place - 1] <= all.slack(turn(place))) {
                double between = (starts[place] + ends[place - 1]) / 2;
                starts[place] = Math.max(centres[place - 1], Math.min(centres[place], between));
                ends[place - 1] = starts[place];
            }
        }
        if (places < length) {
            // A file may give each copy of the seam one half of the cell.
            starts[0] = Math.min(starts[0], all.start(turn(places)) - Axis.TURN);
        }
    }

    /** The centres of an axis, with their edges. A lone cell whose size nothing tells is one unit wide. */
    public static Numbers cellsOf(Axis axis) {
        Numbers all = axis.bounded().unwrapped();
        return all.size() == 1 && all.start(0) == all.end(0) ? new RegularNumbers(all.get(0), 1, 1) : all;
    }

    /** The number of offsets. */
    int length() {
        return length;
    }

    /** The number of places. */
    public int size() {
        return centres.length;
    }

    public double centre(int place) {
        return centres[place];
    }

    /** A place's lower edge, which beside a gap is not the upper edge of the one before. */
    public double start(int place) {
        return starts[place];
    }

    public double end(int place) {
        return ends[place];
    }

    /** The offset of a place, and the place of an offset. */
    public int turn(int place) {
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
    public int firstReaching(double coordinate) {
        return countUpTo(ends, coordinate);
    }

    /** The last place that starts below a coordinate. */
    public int lastStarting(double coordinate) {
        return countUpTo(starts, Math.nextDown(coordinate)) - 1;
    }

    private static int countUpTo(double[] rising, double bound) {
        int found = Arrays.binarySearch(rising, bound + 0.0);
        return found < 0 ? -found - 1 : found + 1;
    }
}

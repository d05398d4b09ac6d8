package io.tilefuse.binder.map;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** A growing line of longitudes and latitudes, in radians. Its longitudes do not jump, so they may pass a whole turn. */
final class SheetPath {
    static final double TURN = 2 * Math.PI;

    private double[] numbers = new double[16];
    private int size;

    int size() {
        return size;
    }

    /** The longitude of a vertex for the axis 0, and its latitude for 1. */
    double get(int vertex, int axis) {
        return numbers[2 * vertex + axis];
    }

    SheetPath add(double longitude, double latitude) {
        if (2 * size == numbers.length) {
            numbers = Arrays.copyOf(numbers, 4 * size);
        }
        numbers[2 * size] = longitude;
        numbers[2 * size++ + 1] = latitude;
        return this;
    }

    /** Goes on to a point by the shorter way round. */
    void step(double longitude, double latitude) {
        add(size == 0 ? longitude : longitude + TURN * Math.rint((get(size - 1, 0) - longitude) / TURN), latitude);
    }

    /** The whole turns, in radians, that a ring gains from its first vertex to its last. */
    double winding() {
        return TURN * Math.rint((get(size - 1, 0) - get(0, 0)) / TURN);
    }

    DoubleSummaryStatistics bounds(int axis) {
        DoubleSummaryStatistics bounds = new DoubleSummaryStatistics();
        for (int n = 0; n < size; n++) {
            bounds.accept(get(n, axis));
        }
        return bounds;
    }

    SheetPath moved(double east) {
        SheetPath moved = new SheetPath();
        for (int n = 0; n < size; n++) {
            moved.add(get(n, 0) + east, get(n, 1));
        }
        return moved;
    }

    /**
     * What lies on one side of a meridian or a parallel. The parts of a ring are joined along that line into one ring.
     *
     * @param side 1 to keep what is above the bound, and -1 to keep what is below
     */
    List<SheetPath> clipped(int axis, double bound, int side, boolean ring) {
        List<SheetPath> parts = new ArrayList<>();
        boolean wasIn = false;
        for (int n = 0; n < size; n++) {
            boolean isIn = side * (get(n, axis) - bound) >= 0;
            if (isIn && !wasIn && (parts.isEmpty() || !ring)) {
                parts.add(new SheetPath());
            }
            if (n > 0 && isIn != wasIn) {
                double share = (bound - get(n - 1, axis)) / (get(n, axis) - get(n - 1, axis));
                double along = get(n - 1, 1 - axis) + share * (get(n, 1 - axis) - get(n - 1, 1 - axis));
                parts.get(parts.size() - 1).add(axis == 0 ? bound : along, axis == 0 ? along : bound);
            }
            if (isIn) {
                parts.get(parts.size() - 1).add(get(n, 0), get(n, 1));
            }
            wasIn = isIn;
        }
        if (ring && !wasIn) {
            parts.forEach(part -> part.add(part.get(0, 0) + winding(), part.get(0, 1)));
        }
        return parts;
    }
}

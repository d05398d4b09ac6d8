package io.tilefuse.optimizer.map;

import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.optimizer.locate.Gap;
import java.util.Arrays;
import java.util.Optional;

/**
 * One axis of a map, as cells that meet half way between their centres. A <em>place</em> counts cells from the least
 * coordinate up, whichever way the axis runs.
 */
public final class Ruler {
    private final double[] centres;
    private final double[] edges;
    private final boolean descends;
    private final Optional<Gap> gap;

    public Ruler(Axis axis) {
        Numbers all = axis.numbers().orElseThrow();
        int last = (int) all.size() - 1;
        boolean down = all.get(last) < all.get(0);
        this.descends = down;
        this.centres = Coordinates.listing(all.size())
                .mapToDouble(n -> all.get(down ? last - n : n))
                .toArray();
        this.edges = new double[last + 2];
        for (int n = 1; n <= last; n++) {
            if (!(centres[n - 1] < centres[n])) {
                throw ErrorCode.NO_COORDINATES
                        .error("the coordinates of %s are not in order, so its cells have no edges", axis.name())
                        .advise("Sort it, as in sort a along %1$s as i by coord(a, %1$s)[i].".formatted(axis.name()));
            }
            edges[n] = (centres[n - 1] + centres[n]) / 2;
        }
        double half = Math.abs(all.spacing().orElse(1)) / 2;
        edges[0] = last == 0 ? centres[0] - half : 2 * centres[0] - edges[1];
        edges[last + 1] = last == 0 ? centres[0] + half : 2 * centres[last] - edges[last];
        this.gap = axis.isLongitude() ? Gap.among(centres) : Optional.empty();
        if (gap.isPresent()) {
            // The two ends are neighbours.
            edges[last + 1] = (centres[last] + centres[0] + 360) / 2;
            edges[0] = edges[last + 1] - 360;
        }
    }

    int size() {
        return centres.length;
    }

    double centre(int place) {
        return centres[place];
    }

    /** The lower edge of a place, which may be one past the last. */
    double edge(int place) {
        return edges[place];
    }

    /** A place's lower edge, which beside a gap is not the upper edge of the one before. */
    double start(int place) {
        return gap.filter(each -> each.after() + 1 == place).map(Gap::to).orElse(edges[place]);
    }

    double end(int place) {
        return gap.filter(each -> each.after() == place).map(Gap::from).orElse(edges[place + 1]);
    }

    private boolean lacks(double coordinate) {
        return gap.isPresent()
                && coordinate > gap.get().from()
                && coordinate < gap.get().to();
    }

    /** The offset of a place, and the place of an offset. */
    int turn(int place) {
        return descends ? centres.length - 1 - place : place;
    }

    /** The offset of the cell that holds a coordinate, or -1. */
    public int offsetAt(double coordinate) {
        if (!(coordinate >= edges[0] && coordinate < edges[size()]) || lacks(coordinate)) {
            return -1;
        }
        // Most axes are regular, and then the guess is right.
        int guess = Math.min(size() - 1, (int) ((coordinate - edges[0]) / (edges[size()] - edges[0]) * size()));
        return turn(edges[guess] <= coordinate && coordinate < edges[guess + 1] ? guess : firstReaching(coordinate));
    }

    /** The same longitude within the 360 degrees east of the first edge. */
    public double wrapped(double longitude) {
        return longitude - 360 * Math.floor((longitude - edges[0]) / 360);
    }

    /** The first place whose centre lies above a coordinate. */
    int firstAbove(double coordinate) {
        return countUpTo(centres, coordinate);
    }

    /** The first place that reaches above a coordinate. */
    int firstReaching(double coordinate) {
        return lacks(coordinate) ? gap.orElseThrow().after() + 1 : Math.max(0, countUpTo(edges, coordinate) - 1);
    }

    /** The last place that starts below a coordinate. */
    int lastStarting(double coordinate) {
        return lacks(coordinate)
                ? gap.orElseThrow().after()
                : Math.min(size(), countUpTo(edges, Math.nextDown(coordinate))) - 1;
    }

    private static int countUpTo(double[] rising, double bound) {
        int found = Arrays.binarySearch(rising, bound + 0.0);
        return found < 0 ? -found - 1 : found + 1;
    }
}

package io.tilefuse.binder.warp;

import io.tilefuse.binder.map.Ruler;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.space.Interval;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** One axis of the map that cells are taken from, in the {@linkplain Ruler places} of its cells. */
final class SourceAxis {
    /** Of a cell. A point on an edge belongs to the cell at the later offset, as in GDAL, whatever rounding did to it. */
    private static final double NUDGE = 1e-7;

    /** Of a cell. Cells that come so near to a whole turn close it. */
    private static final double SEAM = 1e-2;

    private final Ruler ruler;
    private final int size;
    private final double period;
    private final boolean isClosed;
    private final double nudge;
    private final double narrowest;

    /** 0 unless the cells are all alike. */
    private final double cellsPerUnit;

    /** @param period 0 if the coordinates do not come round again */
    SourceAxis(String name, Numbers cells, double period) {
        this.ruler = new Ruler(
                new Axis(name, Axis.Role.X, period == Axis.TURN ? Axis.EAST : "", Optional.of(cells), Map.of()));
        this.size = ruler.size();
        this.period = period;
        double width = (ruler.end(size - 1) - ruler.start(0)) / size;
        this.isClosed = period > 0 && Math.abs(width * size - period) <= SEAM * width;
        this.nudge = (ruler.turn(0) == 0 ? NUDGE : -NUDGE) * width;
        this.cellsPerUnit = cells instanceof RegularNumbers ? 1 / width : 0;
        this.narrowest = IntStream.range(0, size)
                .mapToDouble(place -> ruler.end(place) - ruler.start(place))
                .filter(side -> side > 0)
                .min()
                .orElse(width);
    }

    Ruler ruler() {
        return ruler;
    }

    int size() {
        return size;
    }

    double period() {
        return period;
    }

    double narrowest() {
        return narrowest;
    }

    /** The same place in the first turn from the axis's lower edge. */
    double wrapped(double coordinate) {
        double beyond = coordinate - ruler.start(0);
        return period == 0 || (beyond >= 0 && beyond < period)
                ? coordinate
                : coordinate - period * Math.floor(beyond / period);
    }

    /** The place of the cell that holds a coordinate, or -1. The outer edges belong to the map. */
    int placeAt(double coordinate) {
        int offset = ruler.offsetAt(wrapped(coordinate + nudge));
        if (offset < 0) {
            offset = ruler.offsetAt(wrapped(coordinate - nudge));
        }
        if (offset < 0) {
            // Rounding may have left a crack at the seam.
            return isClosed && wrapped(coordinate) >= ruler.end(size - 1) ? size - 1 : -1;
        }
        return ruler.turn(offset);
    }

    /** Finds the place of each coordinate, and replaces that by its lean. On an even axis both are mere arithmetic. */
    void locate(double[] coordinates, int[] places) {
        double start = ruler.start(0);
        double shift = Math.signum(nudge) * NUDGE;
        for (int n = 0; n < places.length; n++) {
            double cells = (coordinates[n] - start) * cellsPerUnit;
            if (cells > 1 && cells < size - 1) {
                places[n] = (int) (cells + shift);
                double lean = cells - places[n] - 0.5;
                coordinates[n] = Math.abs(lean) < NUDGE ? 0 : lean;
            } else {
                places[n] = placeAt(coordinates[n]);
                coordinates[n] = places[n] < 0 ? 0 : lean(coordinates[n], places[n]);
            }
        }
    }

    /** How far a coordinate lies from the centre of its cell, as a signed share of the way to the next centre. */
    private double lean(double coordinate, int place) {
        double away = coordinate - ruler.centre(place);
        if (period > 0 && Math.abs(away) > period / 2) {
            away -= period * Math.rint(away / period);
        }
        int next = place + (away < 0 ? -1 : 1);
        double gap;
        if (next >= 0 && next < size) {
            gap = Math.abs(ruler.centre(next) - ruler.centre(place));
        } else {
            gap = isClosed
                    ? period - (ruler.centre(size - 1) - ruler.centre(0))
                    : 2 * Math.max(ruler.end(place) - ruler.centre(place), ruler.centre(place) - ruler.start(place));
        }
        double lean = away / gap;
        return Math.abs(lean) < NUDGE ? 0 : Math.max(-1, Math.min(1, lean));
    }

    /** The offset of a place, which on a closed axis may lie past the ends. Otherwise those have -1. */
    int offsetOf(int place) {
        if (place >= 0 && place < size) {
            return ruler.turn(place);
        }
        return isClosed ? ruler.turn(Math.floorMod(place, size)) : -1;
    }

    /** Whether a range of coordinates is sure to meet no cell. */
    boolean isBeside(double least, double greatest) {
        double shift = wrapped(least) - least;
        return greatest + shift < ruler.start(0)
                || (least + shift > ruler.end(size - 1) && (period == 0 || greatest + shift < ruler.start(0) + period));
    }

    /** The offsets of the cells that meet a range of coordinates, and of so many beside them. */
    Interval offsets(double least, double greatest, int margin) {
        double shift = wrapped(least) - least;
        int first = ruler.firstReaching(least + shift) - margin;
        int last = ruler.lastStarting(greatest + shift) + margin;
        if (period > 0 && greatest + shift >= ruler.start(0) + period - margin * narrowest) {
            // It runs over the seam, so it is the cells at the start, unless it has some before the seam too.
            last = first >= size ? ruler.lastStarting(greatest + shift - period) + margin : size;
            first = 0;
        }
        if (isClosed && (first < 0 || last >= size)) {
            return new Interval(0, ruler.turn(0) == 0 ? size - 1 : ruler.turn(0));
        }
        int one = ruler.turn(Math.max(0, Math.min(size - 1, first)));
        int other = ruler.turn(Math.max(0, Math.min(size - 1, last)));
        return new Interval(Math.min(one, other), Math.max(one, other));
    }
}

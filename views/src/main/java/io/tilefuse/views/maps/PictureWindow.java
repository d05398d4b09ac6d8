package io.tilefuse.views.maps;

import io.tilefuse.binder.warp.GlobePositions;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Axis;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** A rectangle of a plane's picture, in cells from its top left corner, and the part of the globe that it shows. */
final class PictureWindow {
    /** So many points along each side are looked up to find that part. */
    private static final int PROBES = 32;

    private static final int BISECTIONS = 14;

    /** Points are rounded to this share of the window. */
    private static final double GRAIN = 1e-4;

    /** A point that is nearer than this share to the one before it would not show, and is left out. */
    private static final double DETAIL = 1e-3;

    /** Degrees. The eastern end may lie past 180. */
    record Extent(double west, double east, double south, double north) {
        /** Far from its own land a projection can give any answer, so only points near the window are projected. */
        boolean isNear(double longitude, double latitude) {
            double margin = Math.max(east - west, north - south) / 4;
            return latitude >= south - margin
                    && latitude <= north + margin
                    && Math.abs(Math.IEEEremainder(longitude - (west + east) / 2, Axis.TURN))
                            <= (east - west) / 2 + margin;
        }
    }

    private final Plane plane;
    private final GlobePositions positions;
    private final double left;
    private final double top;
    private final double width;
    private final double height;
    private final Extent extent;

    PictureWindow(Plane plane, GlobePositions positions, List<Double> corners) {
        this.plane = plane;
        this.positions = positions;
        this.left = corners.get(0);
        this.top = corners.get(1);
        this.width = corners.get(2) - left;
        this.height = corners.get(3) - top;
        this.extent = measure();
    }

    Extent extent() {
        return extent;
    }

    /** The pieces of a line in degrees that lie in the window, each as a column and a row for each point. */
    List<double[]> trace(double[] line) {
        StopSignal.check();
        List<double[]> pieces = new ArrayList<>();
        DoubleStream.Builder piece = DoubleStream.builder();
        Optional<double[]> last = Optional.empty();
        double[] added = {Double.NaN, Double.NaN};
        for (int n = 0; n < line.length; n += 2) {
            Optional<double[]> next = shown(line[n], line[n + 1]);
            if (n > 0 && !areJoined(last, next)) {
                if (last.isPresent()) {
                    add(piece, farthest(line, n - 2, n));
                    pieces.add(piece.build().toArray());
                    piece = DoubleStream.builder();
                }
                if (next.isPresent()) {
                    add(piece, farthest(line, n, n - 2));
                }
            }
            if (next.isPresent() && (n == line.length - 2 || !areClose(added, next.get()))) {
                added = next.get();
                add(piece, added);
            }
            last = next;
        }
        if (last.isPresent()) {
            pieces.add(piece.build().toArray());
        }
        return pieces;
    }

    private Optional<double[]> shown(double longitude, double latitude) {
        return extent.isNear(longitude, latitude)
                ? Optional.of(flipped(positions.inCells(longitude, latitude))).filter(this::holds)
                : Optional.empty();
    }

    private boolean holds(double[] point) {
        return point[0] >= left && point[0] <= left + width && point[1] >= top && point[1] <= top + height;
    }

    private boolean areClose(double[] one, double[] other) {
        return Math.abs(one[0] - other[0]) < DETAIL * width && Math.abs(one[1] - other[1]) < DETAIL * height;
    }

    /** Neighbours that come out half a map apart lie on the two sides of its seam. */
    private boolean areJoined(Optional<double[]> one, Optional<double[]> other) {
        return one.isPresent()
                && other.isPresent()
                && Math.abs(one.get()[0] - other.get()[0]) < plane.width() / 2.0
                && Math.abs(one.get()[1] - other.get()[1]) < plane.height() / 2.0;
    }

    /** Where the line leaves the window or meets the seam, on its way from a point that is shown to a neighbour. */
    private double[] farthest(double[] line, int from, int to) {
        double east = Math.IEEEremainder(line[to] - line[from], Axis.TURN);
        double north = line[to + 1] - line[from + 1];
        Optional<double[]> reached = shown(line[from], line[from + 1]);
        double share = 0;
        for (int halving = 1; halving <= BISECTIONS; halving++) {
            double further = share + Math.scalb(1.0, -halving);
            Optional<double[]> next = shown(line[from] + further * east, line[from + 1] + further * north);
            if (areJoined(reached, next)) {
                reached = next;
                share = further;
            }
        }
        return reached.orElseThrow();
    }

    private void add(DoubleStream.Builder piece, double[] point) {
        double steps = Math.pow(10, Math.ceil(-Math.log10(GRAIN * Math.min(width, height))));
        piece.add(Math.rint(point[0] * steps) / steps).add(Math.rint(point[1] * steps) / steps);
    }

    /** Turns offsets into a point of the picture, and back. */
    private double[] flipped(double... point) {
        return new double[] {
            plane.orientation().flipsX() ? plane.width() - point[0] : point[0],
            plane.orientation().flipsY() ? plane.height() - point[1] : point[1]
        };
    }

    private Extent measure() {
        List<double[]> places = new ArrayList<>();
        for (int column = 0; column <= PROBES; column++) {
            for (int row = 0; row <= PROBES; row++) {
                double[] offsets = flipped(left + width * column / PROBES, top + height * row / PROBES);
                places.add(positions.inDegrees(offsets[0], offsets[1]));
            }
        }
        places.removeIf(place -> !Double.isFinite(place[0] + place[1]));
        if (places.isEmpty()) {
            return new Extent(-Axis.TURN / 2, Axis.TURN / 2, -90, 90);
        }
        double[] latitudes =
                places.stream().mapToDouble(place -> place[1]).sorted().toArray();
        double[] longitudes = places.stream()
                .mapToDouble(place -> Math.IEEEremainder(place[0], Axis.TURN))
                .sorted()
                .toArray();

        // The window lies outside the widest gap between longitudes. Without a real gap, it goes all the way round.
        double west = longitudes[0];
        double gap = west + Axis.TURN - longitudes[longitudes.length - 1];
        for (int n = 1; n < longitudes.length; n++) {
            if (longitudes[n] - longitudes[n - 1] > gap) {
                gap = longitudes[n] - longitudes[n - 1];
                west = longitudes[n];
            }
        }
        return new Extent(
                west,
                west + Axis.TURN - (gap < 2 * Axis.TURN / PROBES ? 0 : gap),
                Math.max(-90, latitudes[0]),
                Math.min(90, latitudes[latitudes.length - 1]));
    }
}

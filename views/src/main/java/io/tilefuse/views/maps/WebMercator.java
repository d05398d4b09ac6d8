package io.tilefuse.views.maps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.map.Ruler;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Rotation;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntFunction;

/** The grid of web maps. Each pixel shows the cell that holds its centre. */
public final class WebMercator implements TileGrid {
    private static final int DEEPEST = 30;

    /** Projecting is slow and smooth, so it is done for every so many pixels of a row, and between them if need be. */
    private static final int SPAN = 32;

    /** How far interpolation may be off, as a share of the distance from one pixel to the next. */
    private static final double TOLERANCE = 1e-3;

    private final Plane plane;
    private final Transform transform;
    private final Ruler columns;
    private final Ruler rows;

    /** The x of the map's middle, which on a rotated grid or a cylinder may lie past 180 degrees. */
    private final double middle;

    public WebMercator(Plane plane) {
        this.plane = plane;
        this.transform = Transform.between(
                ReferenceSystems.WGS84,
                systemOf(plane)
                        .orElseThrow(() -> ErrorCode.BAD_CRS
                                .error("Web Mercator needs an array with a CRS, and coordinates on its x and y axes")
                                .advise("Leave out the parameter grid to draw the array as it is.")));
        this.columns = new Ruler(plane.axis(plane.x()));
        this.rows = new Ruler(plane.axis(plane.y()));
        Numbers across = plane.axis(plane.x()).numbers().orElseThrow();
        double halfWay = (across.get(0) + across.get(across.size() - 1)) / 2;
        this.middle = plane.array().metadata().rotation().map(Rotation::x).orElse(halfWay);
    }

    /** The system of a plane's coordinates, if it lies on the globe. */
    public static Optional<Crs> systemOf(Plane plane) {
        Axis x = plane.axis(plane.x());
        Axis y = plane.axis(plane.y());
        return ReferenceSystems.ofAxes(plane.array().metadata().crs(), x, y)
                .filter(crs -> x.role() == Axis.Role.X
                        && y.role() == Axis.Role.Y
                        && x.numbers().isPresent()
                        && y.numbers().isPresent());
    }

    @Override
    public int deepestLevel() {
        return DEEPEST;
    }

    @Override
    public boolean has(int level, long column, long row) {
        return level <= DEEPEST && Math.max(column, row) < 1L << level;
    }

    @Override
    public Optional<Footprint> footprint(int level, long column, long row) {
        long[] alongX = new long[SIDE * SIDE];
        long[] alongY = new long[SIDE * SIDE];
        BitSet outside = new BitSet();
        boolean periodic = plane.axis(plane.x()).isLongitude();
        double degrees = 360.0 / SIDE / (1L << level);
        for (int line = 0; line < SIDE; line++) {
            double north = Math.toRadians(180 - ((double) row * SIDE + line + 0.5) * degrees);
            double latitude = Math.toDegrees(Math.atan(Math.sinh(north)));
            double[][] points = line(pixel -> locate(((double) column * SIDE + pixel + 0.5) * degrees - 180, latitude));
            for (int pixel = 0, n = line * SIDE; pixel < SIDE; pixel++, n++) {
                alongX[n] = columns.offsetAt(periodic ? columns.wrapped(points[pixel][0]) : points[pixel][0]);
                alongY[n] = rows.offsetAt(points[pixel][1]);
                outside.set(n, alongX[n] < 0 || alongY[n] < 0);
            }
        }
        int shown = outside.nextClearBit(0);
        if (shown == alongX.length) {
            return Optional.empty();
        }
        outside.stream().forEach(n -> {
            alongX[n] = alongX[shown];
            alongY[n] = alongY[shown];
        });
        return Optional.of(new Footprint(
                plane.sampling(Domain.ofExtents(SIDE, SIDE), new Sampling.Table(alongX), new Sampling.Table(alongY)),
                outside));
    }

    /** A place on the globe in the coordinates of the plane's axes. */
    private double[] locate(double longitude, double latitude) {
        double[] point = transform.apply(longitude, latitude);
        point[0] = transform.nearest(point[0], middle);
        return plane.array()
                .metadata()
                .rotation()
                .map(rotation -> rotation.columnAndRow(point[0], point[1]))
                .orElse(point);
    }

    private static double[][] line(IntFunction<double[]> exact) {
        double[][] points = new double[SIDE + 1][];
        points[0] = exact.apply(0);
        for (int end = SPAN; end <= SIDE; end += SPAN) {
            points[end] = exact.apply(end);
            fill(points, end - SPAN, end, exact);
        }
        return points;
    }

    private static void fill(double[][] points, int from, int to, IntFunction<double[]> exact) {
        if (to - from < 2) {
            return;
        }
        double[] start = points[from];
        double dx = (points[to][0] - start[0]) / (to - from);
        double dy = (points[to][1] - start[1]) / (to - from);
        int half = (to - from) / 2;
        double[] between = exact.apply(from + half);
        if (Math.hypot(start[0] + half * dx - between[0], start[1] + half * dy - between[1])
                <= TOLERANCE * Math.hypot(dx, dy)) {
            for (int n = 1; n < to - from; n++) {
                points[from + n] = new double[] {start[0] + n * dx, start[1] + n * dy};
            }
        } else {
            points[from + half] = between;
            fill(points, from, from + half, exact);
            fill(points, from + half, to, exact);
        }
    }
}

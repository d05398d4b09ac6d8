package io.tilefuse.optimizer.map;

import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.crs.Transform;
import io.tilefuse.model.geo.Figure;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Carries figures into another system by their vertices, as GDAL does.
 *
 * @param toLongitudes whether x is a longitude there. An edge over the date line then runs on past 180 degrees
 */
public record Reprojection(Transform transform, boolean toLongitudes) {
    private static final double TURN = 360;

    /** No edge goes more than once round the globe, so a third of one goes the shorter way. */
    private static final int PARTS = 3;

    public Figure apply(Figure figure) {
        List<double[]> paths = new ArrayList<>();
        for (double[] written : figure.paths()) {
            StopSignal.check();
            double[] path = carried(written);
            if (toLongitudes && path.length > 0) {
                double turns = unwrap(written, path);
                if (figure.isArea() && turns != 0) {
                    path = cap(figure, path, turns);
                }
                centre(path, paths.isEmpty() ? 0 : middle(paths.get(0)));
            }
            paths.add(path);
        }
        return new Figure(figure.isArea(), paths);
    }

    private double[] carried(double[] path) {
        double[] carried = new double[path.length];
        for (int n = 0; n < path.length; n += 2) {
            System.arraycopy(carried(path[n], path[n + 1]), 0, carried, n, 2);
        }
        return carried;
    }

    private double[] carried(double x, double y) {
        double[] point = transform.apply(x, y);
        if (Double.isNaN(point[0])) {
            throw ErrorCode.BAD_GEOMETRY
                    .error("the point %s %s has no place on the array's map", x, y)
                    .advise("The x or longitude comes first. GeoJSON is in degrees, unless crs names another system.");
        }
        return point;
    }

    /** Adds whole turns to longitudes so that no edge jumps, and gives those that a walk back to the start has gained. */
    private double unwrap(double[] written, double[] path) {
        double turns = 0;
        for (int n = 0; n < path.length; n += 2) {
            int next = (n + 2) % path.length;
            double longitude = path[n];
            for (int part = 1; part < PARTS; part++) {
                double[] between = transform.apply(
                        written[n] + (written[next] - written[n]) * part / PARTS,
                        written[n + 1] + (written[next + 1] - written[n + 1]) * part / PARTS);
                longitude = Double.isNaN(between[0]) ? longitude : between[0] + turnsTo(longitude, between[0]);
            }
            turns = turnsTo(longitude, path[next]);
            path[next] += next == 0 ? 0 : turns;
        }
        return turns;
    }

    /** A ring that goes round the globe holds a pole, and on a map of longitudes is closed along it. */
    private static double[] cap(Figure figure, double[] ring, double turns) {
        if (figure.paths().size() > 1) {
            throw ErrorCode.BAD_GEOMETRY
                    .error("a polygon around a pole cannot have holes")
                    .advise("Give it in longitudes and latitudes.");
        }
        double pole = Math.copySign(90, bounds(ring, 1).getAverage());
        return DoubleStream.concat(
                        DoubleStream.of(ring),
                        DoubleStream.of(ring[0] + turns, ring[1], ring[0] + turns, pole, ring[0], pole))
                .toArray();
    }

    /** Holes must be on the same turn as their outline. */
    private static void centre(double[] path, double near) {
        double shift = turnsTo(near, middle(path));
        for (int n = 0; n < path.length; n += 2) {
            path[n] += shift;
        }
    }

    private static double middle(double[] path) {
        DoubleSummaryStatistics across = bounds(path, 0);
        return path.length == 0 ? 0 : (across.getMin() + across.getMax()) / 2;
    }

    private static DoubleSummaryStatistics bounds(double[] path, int axis) {
        return new Figure(false, List.of(path)).bounds(axis);
    }

    /** The whole turns, in degrees, that bring a longitude nearest to a target. */
    private static double turnsTo(double target, double longitude) {
        return TURN * Math.rint((target - longitude) / TURN);
    }
}

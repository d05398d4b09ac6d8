package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.GridCoverage;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;

/** A box on a map. */
record MapOutline(double west, double south, double east, double north) {
    private static final int STEPS_TO_AN_EDGE = 20;
    private static final double POLE = 90;

    /** The extent of a coverage that has both axes of a map. */
    static MapOutline of(GridCoverage map) {
        CoverageAxis x = map.axes().get(map.axisWith(Axis.Role.X).orElseThrow());
        CoverageAxis y = map.axes().get(map.axisWith(Axis.Role.Y).orElseThrow());
        return new MapOutline(x.lower(), y.lower(), x.upper(), y.upper());
    }

    /** The CRS of a coverage that is to be placed in another. */
    static Crs systemOf(GridCoverage map) {
        return map.crs()
                .filter(crs -> map.hasMapAxes())
                .orElseThrow(() -> ErrorCode.BAD_CRS
                        .error("another CRS needs a coverage that has one, and both axes of its map")
                        .advise("This one has the axes " + String.join(", ", map.labels())
                                + (map.crs().isEmpty() ? ", and no CRS." : ".")));
    }

    double lower(Axis.Role role) {
        return role == Axis.Role.X ? west : south;
    }

    double upper(Axis.Role role) {
        return role == Axis.Role.X ? east : north;
    }

    MapOutline with(Axis.Role role, double lower, double upper) {
        return role == Axis.Role.X
                ? new MapOutline(lower, south, upper, north)
                : new MapOutline(west, lower, east, upper);
    }

    double middleX() {
        return (west + east) / 2;
    }

    /** The box around this one's outline in another system. Where x comes round, it is taken within half a turn of a middle. */
    MapOutline carried(Crs from, Crs to, double middleX) {
        Transform transform = Transform.between(from, to);
        double[][] corners = {{west, north}, {east, north}, {east, south}, {west, south}, {west, north}};
        DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
        DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
        double half = Math.abs(transform.period()) / 2;
        double previous = Double.NaN;
        boolean goesRound = false;
        for (int n = 0; n < 4 * STEPS_TO_AN_EDGE; n++) {
            double[] start = corners[n / STEPS_TO_AN_EDGE];
            double[] end = corners[n / STEPS_TO_AN_EDGE + 1];
            double share = (double) (n % STEPS_TO_AN_EDGE) / STEPS_TO_AN_EDGE;
            double[] point =
                    transform.apply(start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share);
            if (!Double.isNaN(point[0])) {
                double x = transform.nearest(point[0], middleX);
                goesRound |= half > 0 && Math.abs(x - previous) > half;
                previous = x;
                xs.accept(x);
                ys.accept(point[1]);
            }
        }
        if (xs.getCount() == 0) {
            throw ErrorCode.NO_SUCH_COORDINATE.error("the box has no place in %s", ReferenceSystems.describe(to));
        }
        if (!goesRound) {
            return new MapOutline(xs.getMin(), ys.getMin(), xs.getMax(), ys.getMax());
        }
        DoubleStream.of(-POLE, POLE)
                .filter(pole -> ReferenceSystems.isGeographic(to)
                        && holds(transform.inverse().apply(0, pole)))
                .forEach(ys);
        return new MapOutline(middleX - half, ys.getMin(), middleX + half, ys.getMax());
    }

    private boolean holds(double[] point) {
        return point[0] >= west && point[0] <= east && point[1] >= south && point[1] <= north;
    }
}

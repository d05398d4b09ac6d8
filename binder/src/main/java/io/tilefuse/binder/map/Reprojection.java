package io.tilefuse.binder.map;

import static io.tilefuse.binder.map.SheetPath.TURN;

import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.geometry.crs.projection.MapSheet;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Numbers;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Carries figures onto a map in another system.
 *
 * <p>A projection tears the globe somewhere, and may show only a part of it, so vertices cannot just be projected. Each
 * path is traced on the projection's {@link MapSheet}, and what lies off that is cut away. A path that crosses the sheet's
 * cut comes in again on the other side. What is left is projected, and may be nothing.
 *
 * <p>A ring on a globe has two sides, and its image does not show which one was meant: a polygon that holds the far side
 * of the globe appears inside out. Polygons are filled by the even-odd rule, so that is the only way in which the result
 * can be wrong. A few probes are tested against the figure and its image, and if they disagree the sheet's own outline
 * is added as one more ring.
 */
final class Reprojection {
    /** As shares of the sheet's width and height. They are odd places, and three, so that one on an edge is outvoted. */
    private static final double[][] PROBES = {{0.1931, 0.3719}, {0.5647, 0.7127}, {0.8861, 0.5813}};

    /**
     * Of a cell. Polygons are moved by it, since a slit such as that from Antarctica's coast to the pole often runs
     * right through the centres of cells, and rounding would leave those in the slit.
     */
    private static final double NUDGE = 1e-6;

    private final Transform transform;
    private final MapSheet sheet;
    private final EdgeTracer tracer;
    private final boolean toLongitudes;
    private final double middle;
    private final double reach;
    private final double nudge;

    /** @param x the map's axis */
    Reprojection(Transform transform, Axis x) {
        Numbers all = x.numbers().orElseThrow();
        double width = Math.abs(all.get(all.size() - 1) - all.get(0));
        double cell = width / Math.max(1, all.size() - 1);
        this.transform = transform;
        this.sheet = transform.sheet();
        this.tracer = new EdgeTracer(transform);
        this.toLongitudes = x.isLongitude();
        this.middle = (all.get(0) + all.get(all.size() - 1)) / 2;
        this.reach = width / 2 + cell;
        this.nudge = toLongitudes ? 0 : NUDGE * cell;
    }

    Figure apply(Figure figure) {
        boolean area = figure.isArea();
        List<SheetPath> traced = figure.paths().stream()
                .filter(path -> path.length > 0)
                .map(path -> tracer.trace(path, area))
                .toList();
        if (traced.isEmpty()) {
            return figure;
        }
        double west = westOf(traced.get(0), area);
        List<double[]> paths = new ArrayList<>();
        traced.forEach(path -> onSheet(path, west, area).forEach(part -> paths.add(projected(part, area))));
        if (area && isInsideOut(figure, new Figure(true, paths), west)) {
            paths.add(projected(outline(west), true));
        }
        return new Figure(area, paths.stream().flatMap(this::onEachTurn).toList());
    }

    /** Where the sheet starts. A map that goes on past its edge can be cut anywhere, and best beside the figure. */
    private double westOf(SheetPath first, boolean area) {
        if (transform.period() == 0) {
            return -sheet.halfWidth();
        }
        return area && first.winding() != 0 ? first.get(0, 0) : first.bounds(0).getMin();
    }

    private List<SheetPath> onSheet(SheetPath path, double west, boolean area) {
        if (sheet.kind() == MapSheet.Kind.CAP) {
            return path.clipped(1, sheet.south(), 1, area);
        }
        if (area && path.winding() != 0) {
            double pole = Math.copySign(Math.PI / 2, path.bounds(1).getAverage());
            path.add(path.get(path.size() - 1, 0), pole)
                    .add(path.get(0, 0), pole)
                    .add(path.get(0, 0), path.get(0, 1));
        }
        double east = west + 2 * sheet.halfWidth();
        DoubleSummaryStatistics across = path.bounds(0);
        // Rounding must not bring a figure that ends at the cut in on the other side, nor lose a line along the cut.
        double margin = Math.min(1e-10, (across.getMax() - across.getMin()) / 2);
        int first = (int) Math.ceil((west + margin - across.getMax()) / TURN);
        int last = (int) Math.floor((east - margin - across.getMin()) / TURN);
        last = margin == 0 ? Math.min(first, last) : last;
        tracer.spend((long) Math.max(0, last - first - 1) * path.size());
        return IntStream.rangeClosed(first, last)
                .mapToObj(turns -> path.moved(turns * TURN))
                .flatMap(part -> part.clipped(0, west, 1, area).stream())
                .flatMap(part -> part.clipped(0, east, -1, area).stream())
                .flatMap(part -> part.clipped(1, sheet.south(), 1, area).stream())
                .flatMap(part -> part.clipped(1, sheet.north(), -1, area).stream())
                .toList();
    }

    private SheetPath outline(double west) {
        double east = west + 2 * sheet.halfWidth();
        SheetPath rim = new SheetPath().add(west, sheet.south()).add(east, sheet.south());
        return sheet.kind() == MapSheet.Kind.CAP
                ? rim
                : rim.add(east, sheet.north()).add(west, sheet.north()).add(west, sheet.south());
    }

    /** The edges that cutting has made are long, and get vertices here. */
    private double[] projected(SheetPath path, boolean area) {
        DoubleStream.Builder numbers = DoubleStream.builder();
        double[] point = new double[2];
        for (int n = 0; n < path.size(); n++) {
            int next = Math.min(n + 1, path.size() - 1);
            double east = path.get(next, 0) - path.get(n, 0);
            double north = path.get(next, 1) - path.get(n, 1);
            boolean onRim = north == 0 && (path.get(n, 1) == sheet.south() || path.get(n, 1) == sheet.north());
            double sweep = onRim ? EdgeTracer.STRAIGHT : sheet.kind() == MapSheet.Kind.CAP ? TURN : EdgeTracer.SWEEP;
            int pieces = 1 + (int) Math.max(Math.abs(east) / sweep, Math.abs(north) / EdgeTracer.STRAIGHT);
            tracer.spend(pieces - 1);
            for (int piece = 0; piece < pieces; piece++) {
                point[0] = path.get(n, 0) + east * piece / pieces;
                point[1] = path.get(n, 1) + north * piece / pieces;
                transform.sheetToTarget(point);
                if (!Double.isNaN(point[0])) {
                    numbers.add(point[0] + (area ? nudge : 0)).add(point[1] + (area ? 0.618 * nudge : 0));
                }
            }
        }
        return numbers.build().toArray();
    }

    private boolean isInsideOut(Figure written, Figure image, double west) {
        double period = transform.inverse().period();
        int disagreeing = 0;
        for (double[] shares : PROBES) {
            double longitude = (2 * shares[0] - 1) * sheet.halfWidth();
            double[] there = {
                longitude + TURN * Math.ceil((west - longitude) / TURN),
                sheet.south() + shares[1] * (sheet.north() - sheet.south())
            };
            double[] here = there.clone();
            transform.sheetToTarget(there);
            transform.sheetToSource(here);
            boolean held = IntStream.rangeClosed(period == 0 ? 0 : -2, period == 0 ? 0 : 2)
                    .anyMatch(turns -> written.holds(here[0] + turns * period, here[1]));
            disagreeing += held == image.holds(there[0], there[1]) ? 0 : 1;
        }
        return 2 * disagreeing > PROBES.length;
    }

    /** A path on the turn around the globe that is nearest to the map, and on those beside it that reach the map too. */
    private Stream<double[]> onEachTurn(double[] path) {
        double period = transform.period();
        if (period == 0 || toLongitudes || path.length == 0) {
            return Stream.of(path);
        }
        DoubleSummaryStatistics across = new Figure(false, List.of(path)).bounds(0);
        double centre = (across.getMin() + across.getMax()) / 2;
        double nearest = transform.nearest(centre, middle) - centre;
        return IntStream.of(0, -1, 1)
                .filter(turns -> turns == 0
                        || Math.abs(centre + nearest + turns * period - middle) <= reach + across.getMax() - centre)
                .mapToObj(turns -> IntStream.range(0, path.length)
                        .mapToDouble(n -> n % 2 == 0 ? path[n] + nearest + turns * period : path[n])
                        .toArray());
    }
}

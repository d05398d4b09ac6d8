package io.tilefuse.geometry.curvilinear;

import io.tilefuse.geometry.curvilinear.BandedEdges.Segment;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.mesh.MeshPart;
import io.tilefuse.model.mesh.MeshPlaces;
import io.tilefuse.model.mesh.SpherePoint;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A cell as a polygon in longitude and latitude, the plane in which the edges of shapes are straight. */
final class FlatCell {
    /** A side that spans more degrees of longitude passes near a pole, and is far from straight. */
    private static final double WIDEST = 30;

    private static final int PIECES = 16;

    /** Those of Gauss's rule with two points, as shares of an interval. */
    private static final double[] NODES = {0.5 - Math.sqrt(3) / 6, 0.5 + Math.sqrt(3) / 6};

    private final Figure outline;
    private final DoubleSummaryStatistics across;
    private final DoubleSummaryStatistics down;

    private FlatCell(double[] path) {
        this.outline = new Figure(true, List.of(path));
        this.across = outline.bounds(0);
        this.down = outline.bounds(1);
    }

    /** One that goes round a pole is closed along it. */
    static FlatCell of(MeshCell cell) {
        List<SpherePoint> corners =
                cell.corners().stream().filter(corner -> !isPole(corner)).toList();
        DoubleStream.Builder path = DoubleStream.builder();
        double first = corners.isEmpty() ? 0 : corners.get(0).longitude();
        double last = first;
        for (int n = 0; n < corners.size(); n++) {
            SpherePoint from = corners.get(n);
            SpherePoint to = corners.get((n + 1) % corners.size());
            double span = MeshPlaces.shortWay(to.longitude() - from.longitude());
            SpherePoint next = cell.corners().get((cell.corners().indexOf(from) + 1) % MeshPart.CORNERS);
            int pieces = Math.abs(span) > WIDEST && !isPole(next) ? PIECES : 1;
            for (int piece = 0; piece < pieces; piece++) {
                SpherePoint point = from.towards(to, (double) piece / pieces);
                last += MeshPlaces.shortWay(point.longitude() - last);
                path.add(last).add(point.latitude());
            }
            if (isPole(next)) {
                path.add(last).add(next.latitude()).add(last + span).add(next.latitude());
            }
        }
        double end = last + MeshPlaces.shortWay(first - last);
        if (Math.abs(end - first) > 180) {
            double pole = Math.copySign(90, cell.centre().z());
            path.add(end)
                    .add(corners.get(0).latitude())
                    .add(end)
                    .add(pole)
                    .add(first)
                    .add(pole);
        }
        return new FlatCell(path.build().toArray());
    }

    private static boolean isPole(SpherePoint point) {
        return Math.abs(point.x()) + Math.abs(point.y()) < 1e-9;
    }

    DoubleSummaryStatistics longitudes() {
        return across;
    }

    FlatCell moved(double degrees) {
        double[] path = outline.paths().get(0).clone();
        for (int n = 0; n < path.length; n += 2) {
            path[n] += degrees;
        }
        return degrees == 0 ? this : new FlatCell(path);
    }

    private List<Segment> near(BandedEdges figure) {
        return figure.near(across.getMin(), across.getMax(), down.getMin(), down.getMax());
    }

    boolean isCrossedBy(BandedEdges line) {
        List<Segment> sides = BandedEdges.edgesOf(outline);
        return near(line).stream()
                .anyMatch(edge -> outline.holds(edge.x0(), edge.y0())
                        || sides.stream().anyMatch(side -> !Double.isNaN(side.meeting(edge))));
    }

    /**
     * The share of its area that a polygon covers. Between the latitudes at which edges end or meet, the covered length of
     * a parallel changes evenly, so two parallels measure each such strip.
     */
    double shareIn(BandedEdges polygon) {
        List<Segment> edges = near(polygon);
        if (edges.isEmpty()) {
            return polygon.holds(across.getAverage(), down.getAverage()) ? 1 : 0;
        }
        List<Segment> sides = BandedEdges.edgesOf(outline);
        double[] breaks = DoubleStream.concat(
                        Stream.concat(sides.stream(), edges.stream())
                                .flatMapToDouble(edge -> DoubleStream.of(edge.y0(), edge.y1())),
                        edges.stream().flatMapToDouble(edge -> sides.stream().mapToDouble(edge::meeting)))
                .filter(y -> y >= down.getMin() && y <= down.getMax())
                .sorted()
                .toArray();
        double whole = 0;
        double covered = 0;
        for (int n = 1; n < breaks.length; n++) {
            StopSignal.check();
            for (int node = 0; node < NODES.length && breaks[n] > breaks[n - 1]; node++) {
                double y = breaks[n - 1] + NODES[node] * (breaks[n] - breaks[n - 1]);
                double weight = (breaks[n] - breaks[n - 1]) * Math.cos(Math.toRadians(y));
                double[] own = BandedEdges.crossings(sides, y);
                whole += weight * shared(own, own);
                covered += weight * shared(own, polygon.crossings(y));
            }
        }
        return whole > 0 ? covered / whole : 0;
    }

    /** The length that two lists of intervals have in common. */
    private static double shared(double[] ours, double[] theirs) {
        double length = 0;
        for (int i = 0; i + 1 < ours.length; i += 2) {
            for (int j = 0; j + 1 < theirs.length; j += 2) {
                length += Math.max(0, Math.min(ours[i + 1], theirs[j + 1]) - Math.max(ours[i], theirs[j]));
            }
        }
        return length;
    }
}

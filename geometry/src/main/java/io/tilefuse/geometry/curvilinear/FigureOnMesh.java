package io.tilefuse.geometry.curvilinear;

import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.mesh.SpherePoint;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Finds the cells of a curvilinear grid under a figure in longitude and latitude. Each is handed over once at most. */
public final class FigureOnMesh {
    private static final double TURN = 360;

    private final MeshCells cells;
    private final Figure figure;
    private final DoubleSummaryStatistics across;
    private final BandedEdges edges;
    private final SphereCap cap;

    /** The figure has a vertex at least. */
    public FigureOnMesh(MeshCells cells, Figure figure) {
        DoubleSummaryStatistics down = figure.bounds(1);
        this.cells = cells;
        this.figure = figure;
        this.across = figure.bounds(0);
        this.edges = new BandedEdges(figure);
        this.cap = SphereCap.ofBox(
                across.getMin(), across.getMax(), Math.max(-90, down.getMin()), Math.min(90, down.getMax()));
    }

    /** A polygon covers the cells whose centres it holds, and lines and points those that they touch. */
    public void forEachCovered(IntConsumer receiver) {
        if (figure.isArea()) {
            cells.forEachNear(cap, cell -> {
                StopSignal.check();
                if (holds(cells.longitude(cell), cells.latitude(cell)) && cells.counts(cell)) {
                    receiver.accept(cell);
                }
            });
        } else if (figure.paths().stream().allMatch(path -> path.length <= 2)) {
            figure.paths().stream()
                    .filter(path -> path.length > 0)
                    .mapToInt(point -> cells.find(SpherePoint.at(point[0], point[1])))
                    .filter(cell -> cell >= 0)
                    .distinct()
                    .forEach(receiver);
        } else {
            cells.forEachMeeting(cap, cell -> {
                if (images(cell).anyMatch(image -> image.isCrossedBy(edges))) {
                    receiver.accept(cell.number());
                }
            });
        }
    }

    private boolean holds(double longitude, double latitude) {
        for (long turn = firstTurn(longitude); longitude + turn * TURN <= across.getMax(); turn++) {
            if (edges.holds(longitude + turn * TURN, Math.max(latitude, Math.nextUp(-90.0)))) {
                return true;
            }
        }
        return false;
    }

    private long firstTurn(double longitude) {
        return (long) Math.ceil((across.getMin() - longitude) / TURN);
    }

    /** The cells of which a polygon covers a part, each with the share of its area. */
    public void forEachShare(MeshSpot.WeightVisitor receiver) {
        cells.forEachMeeting(cap, cell -> {
            double share =
                    images(cell).mapToDouble(image -> image.shareIn(edges)).sum();
            if (share > 0) {
                receiver.visit(cell.number(), Math.min(1, share));
            }
        });
    }

    /** A cell on each turn around the globe that meets the figure's longitudes. */
    private Stream<FlatCell> images(MeshCell cell) {
        StopSignal.check();
        FlatCell flat = FlatCell.of(cell);
        DoubleSummaryStatistics own = flat.longitudes();
        return own.getCount() == 0
                ? Stream.of()
                : LongStream.iterate(
                                firstTurn(own.getMax()),
                                turn -> own.getMin() + turn * TURN <= across.getMax(),
                                turn -> turn + 1)
                        .mapToObj(turn -> flat.moved(turn * TURN));
    }
}

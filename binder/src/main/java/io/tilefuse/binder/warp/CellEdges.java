package io.tilefuse.binder.warp;

import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Numbers;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The edges of the cells along one axis of the target, in the order of their offsets. Neighbours share one if they meet. */
final class CellEdges {
    private final double[] edges;
    private final int[] firstEdges;

    private CellEdges(double[] edges, int[] firstEdges) {
        this.edges = edges;
        this.firstEdges = firstEdges;
    }

    static CellEdges ofColumns(MapGrid grid) {
        return grid.mesh() != null ? apart((int) grid.x().size()) : of(grid.x(), Double.POSITIVE_INFINITY);
    }

    static CellEdges ofRows(MapGrid grid) {
        boolean endsAtPoles = grid.turn() > 0 && grid.isUpright();
        return grid.mesh() != null
                ? apart((int) grid.y().size())
                : of(grid.y(), endsAtPoles ? grid.turn() / 4 : Double.POSITIVE_INFINITY);
    }

    /** Each cell of a curvilinear grid has corners of its own, so its edges lie a hair inside it. */
    private static CellEdges apart(int count) {
        double half = 0.5 - 0x1p-26;
        return new CellEdges(
                IntStream.range(0, count)
                        .boxed()
                        .flatMapToDouble(n -> DoubleStream.of(n - half, n + half))
                        .toArray(),
                IntStream.range(0, count).map(n -> 2 * n).toArray());
    }

    /** @param limit no edge lies further from 0, as none lies past a pole */
    private static CellEdges of(Numbers cells, double limit) {
        int count = (int) Coordinates.listing(cells.size()).count();
        boolean descends = count > 1 && cells.get(count - 1L) < cells.get(0);
        double[] found = new double[2 * count];
        int next = 0;
        int[] firstEdges = new int[count];
        for (int n = 0; n < count; n++) {
            double near = descends ? cells.end(n) : cells.start(n);
            if (next == 0 || Math.abs(near - found[next - 1]) > cells.slack(n)) {
                found[next++] = near;
            }
            firstEdges[n] = next - 1;
            found[next++] = descends ? cells.start(n) : cells.end(n);
        }
        return new CellEdges(
                DoubleStream.of(found)
                        .limit(next)
                        .map(edge -> Math.max(-limit, Math.min(limit, edge)))
                        .toArray(),
                firstEdges);
    }

    int count() {
        return edges.length;
    }

    double get(long edge) {
        return edges[(int) edge];
    }

    /** A cell lies between this edge and the next. */
    int firstOf(long cell) {
        return firstEdges[(int) cell];
    }
}

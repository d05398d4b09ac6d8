package io.tilefuse.binder.warp;

import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Numbers;
import java.util.stream.DoubleStream;

/** The edges of the cells along one axis of the target, in the order of their offsets. Neighbours share one if they meet. */
final class CellEdges {
    private final double[] edges;
    private final int[] firstEdges;

    /** @param limit no edge lies further from 0, as none lies past a pole */
    CellEdges(Numbers cells, double limit) {
        int count = (int) Coordinates.listing(cells.size()).count();
        boolean descends = count > 1 && cells.get(count - 1L) < cells.get(0);
        double[] found = new double[2 * count];
        int next = 0;
        firstEdges = new int[count];
        for (int n = 0; n < count; n++) {
            double near = descends ? cells.end(n) : cells.start(n);
            if (next == 0 || Math.abs(near - found[next - 1]) > cells.slack(n)) {
                found[next++] = near;
            }
            firstEdges[n] = next - 1;
            found[next++] = descends ? cells.start(n) : cells.end(n);
        }
        edges = DoubleStream.of(found)
                .limit(next)
                .map(edge -> Math.max(-limit, Math.min(limit, edge)))
                .toArray();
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

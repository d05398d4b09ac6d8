package io.tilefuse.binder.warp;

import io.tilefuse.geometry.curvilinear.SphereCap;
import io.tilefuse.geometry.curvilinear.SpherePolygon;
import io.tilefuse.model.mesh.SpherePoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The cells of the target as polygons on the sphere. A large cell is quartered until its <em>patches</em> are small, and so is one
 * that lies partly off the globe. A side that bends is halved until it is nearly a parabola, and then gets the vertex that
 * gives it the parabola's area. Thread-safe.
 */
final class TargetPatches {
    /** From the middle of a patch to its corners, on a globe of radius 1. */
    private static final double WIDEST = 0.1;

    /** How far the middle of a piece of a side may be from that of its great circle, as a share of its length. */
    private static final double BEND = 0.002;

    private static final int MOST_QUARTERINGS = 6;
    private static final int QUARTERINGS_AT_THE_RIM = 3;
    private static final int MOST_HALVINGS = 8;

    private final GridPair pair;
    private final CellEdges columns;
    private final CellEdges rows;

    TargetPatches(GridPair pair) {
        this.pair = pair;
        this.columns = CellEdges.ofColumns(pair.target());
        this.rows = CellEdges.ofRows(pair.target());
    }

    List<SpherePolygon> of(long row, long column) {
        List<SpherePolygon> patches = new ArrayList<>();
        int left = columns.firstOf(column);
        int top = rows.firstOf(row);
        add(columns.get(left), columns.get(left + 1L), rows.get(top), rows.get(top + 1L), 0, patches);
        return patches;
    }

    private void add(double left, double right, double top, double bottom, int depth, List<SpherePolygon> patches) {
        double[] xs = {left, right, right, left};
        double[] ys = {top, top, bottom, bottom};
        double x = (left + right) / 2;
        double y = (top + bottom) / 2;
        SpherePoint middle = pair.onGlobe(x, y);
        List<SpherePoint> corners = new ArrayList<>();
        for (int n = 0; n < xs.length; n++) {
            Optional.ofNullable(pair.onGlobe(xs[n], ys[n])).ifPresent(corners::add);
        }
        boolean isWhole = corners.size() == xs.length;
        if (middle != null
                && isWhole
                && (depth == MOST_QUARTERINGS
                        || SphereCap.around(middle, corners).radius() <= WIDEST)) {
            List<SpherePoint> vertices = new ArrayList<>();
            for (int n = 0; n < xs.length; n++) {
                int next = (n + 1) % xs.length;
                vertices.add(corners.get(n));
                follow(new double[] {xs[n], ys[n], xs[next], ys[next]}, corners.get(n), corners.get(next), 0, vertices);
            }
            patches.add(new SpherePolygon(vertices));
        } else if ((middle != null || !corners.isEmpty())
                && depth < (isWhole ? MOST_QUARTERINGS : QUARTERINGS_AT_THE_RIM)) {
            for (int n = 0; n < xs.length; n++) {
                add(xs[n], x, ys[n], y, depth + 1, patches);
            }
        }
    }

    /** Adds the vertices between the ends of a piece of a side, which are given as x and y, and as points. */
    private void follow(double[] piece, SpherePoint from, SpherePoint to, int halvings, List<SpherePoint> vertices) {
        double x = (piece[0] + piece[2]) / 2;
        double y = (piece[1] + piece[3]) / 2;
        SpherePoint middle = pair.onGlobe(x, y);
        if (middle == null) {
            return;
        }
        SpherePoint straight = from.plus(to).onSurface();
        double off = middle.distance(straight);
        if (off > BEND * from.distance(to) + 1e-12 && halvings < MOST_HALVINGS) {
            follow(new double[] {piece[0], piece[1], x, y}, from, middle, halvings + 1, vertices);
            vertices.add(middle);
            follow(new double[] {x, y, piece[2], piece[3]}, middle, to, halvings + 1, vertices);
        } else if (off > 1e-12) {
            vertices.add(straight.towards(middle, 4.0 / 3).onSurface());
        }
    }
}

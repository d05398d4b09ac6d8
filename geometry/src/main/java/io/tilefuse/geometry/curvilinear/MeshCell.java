package io.tilefuse.geometry.curvilinear;

import io.tilefuse.model.mesh.SpherePoint;
import java.util.List;

/** One cell of a curvilinear grid that has a place. */
public final class MeshCell {
    /** The three ways to go round four corners. Files do not keep to the one that CF asks for. */
    private static final int[][] ORDERS = {{0, 1, 2, 3}, {0, 1, 3, 2}, {0, 2, 1, 3}};

    private final int number;
    private final SpherePolygon outline;
    private final List<SpherePolygon> parts;
    private final SphereCap cap;

    MeshCell(int number, SpherePoint centre, List<SpherePoint> corners) {
        this.number = number;
        this.outline = new SpherePolygon(anticlockwise(corners));
        this.cap = SphereCap.around(centre, corners);
        this.parts = spread(outline.vertices(), ORDERS[0]) > 1e-9 * cap.radius() * cap.radius()
                ? outline.convexParts()
                : List.of();
    }

    private static List<SpherePoint> anticlockwise(List<SpherePoint> corners) {
        int[] best = ORDERS[0];
        for (int[] order : ORDERS) {
            best = Math.abs(spread(corners, order)) > Math.abs(spread(corners, best)) ? order : best;
        }
        int turn = spread(corners, best) < 0 ? 2 : 0;
        return List.of(corners.get(0), corners.get(best[1 + turn]), corners.get(best[2]), corners.get(best[3 - turn]));
    }

    /** Twice the area of a small quadrilateral, with a sign. */
    private static double spread(List<SpherePoint> corners, int[] order) {
        SpherePoint first = corners.get(0);
        return corners.get(order[2])
                .minus(first)
                .cross(corners.get(order[3]).minus(corners.get(order[1])))
                .dot(first);
    }

    /** In its window, row by row. */
    public int number() {
        return number;
    }

    public SpherePoint centre() {
        return cap.centre();
    }

    /** They go round anticlockwise. */
    public List<SpherePoint> corners() {
        return outline.vertices();
    }

    SphereCap cap() {
        return cap;
    }

    boolean hasArea() {
        return !parts.isEmpty();
    }

    /** On a globe of radius 1. */
    public double area() {
        return hasArea() ? outline.signedArea() : 0;
    }

    /** @param margin by how much the cell is taken to be larger, as a share of the way from its centre to a corner */
    boolean holds(SpherePoint point, double margin) {
        for (SpherePolygon part : parts) {
            if (part.holds(point, margin * cap.radius())) {
                return true;
            }
        }
        return false;
    }

    boolean touches(MeshCell other) {
        return corners().stream()
                .anyMatch(ours ->
                        other.corners().stream().anyMatch(theirs -> ours.distance(theirs) <= 1e-9 * cap.radius()));
    }

    /** The area that it shares with a polygon. */
    public double overlap(SpherePolygon other) {
        double area = 0;
        for (SpherePolygon part : parts) {
            area += part.clip(other).signedArea();
        }
        return Math.abs(area);
    }

    /** The point at some shares of the way along the cell's two pairs of sides.  */
    public SpherePoint at(double across, double down) {
        List<SpherePoint> all = corners();
        return all.get(0)
                .towards(all.get(1), across)
                .towards(all.get(3).towards(all.get(2), across), down)
                .onSurface();
    }
}

package io.tilefuse.geometry.curvilinear;

import io.tilefuse.model.mesh.SpherePoint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A polygon whose sides are arcs of great circles, and which is smaller than half the globe. */
public record SpherePolygon(List<SpherePoint> vertices) {
    /** On a globe of radius 1. It is positive if the vertices go round anticlockwise. */
    public double signedArea() {
        double area = 0;
        for (int n = 2; n < vertices.size(); n++) {
            SpherePoint a = vertices.get(0);
            SpherePoint b = vertices.get(n - 1);
            SpherePoint c = vertices.get(n);
            area += 2 * Math.atan2(leftOf(a, b, c), 1 + a.dot(b) + b.dot(c) + c.dot(a));
        }
        return area;
    }

    public SphereCap cap() {
        return SphereCap.around(
                vertices.stream().reduce(SpherePoint::plus).orElseThrow().onSurface(), vertices);
    }

    /** Positive if a point lies left of the way from one to another. Differences keep it exact for tiny cells. */
    private static double leftOf(SpherePoint from, SpherePoint to, SpherePoint point) {
        return from.cross(to.minus(from)).dot(point.minus(from));
    }

    /** An anticlockwise quadrilateral as it is, or as two triangles if it has a dent. */
    List<SpherePolygon> convexParts() {
        for (int n = 0; n < vertices.size(); n++) {
            if (leftOf(vertex(n - 1), vertex(n), vertex(n + 1)) < 0) {
                return Stream.of(
                                List.of(vertex(n), vertex(n + 1), vertex(n + 2)),
                                List.of(vertex(n), vertex(n + 2), vertex(n + 3)))
                        .map(SpherePolygon::new)
                        .filter(part -> part.signedArea() > 0)
                        .toList();
            }
        }
        return List.of(this);
    }

    private SpherePoint vertex(int n) {
        return vertices.get(Math.floorMod(n, vertices.size()));
    }

    /** Whether a convex polygon holds a point, or would if its sides were so much further out. */
    boolean holds(SpherePoint point, double margin) {
        for (int n = 0; n < vertices.size(); n++) {
            double left = leftOf(vertex(n), vertex(n + 1), point);
            if (left < 0 && -left > margin * vertex(n).distance(vertex(n + 1))) {
                return false;
            }
        }
        return true;
    }

    /** What a convex polygon has of another, by Sutherland and Hodgman's method. */
    SpherePolygon clip(SpherePolygon other) {
        List<SpherePoint> left = other.vertices;
        for (int n = 0; n < vertices.size() && !left.isEmpty(); n++) {
            SpherePoint from = vertex(n);
            SpherePoint inwards = from.cross(vertex(n + 1).minus(from));
            List<SpherePoint> kept = new ArrayList<>(left.size() + 2);
            SpherePoint last = left.get(left.size() - 1);
            double before = inwards.dot(last.minus(from));
            for (SpherePoint next : left) {
                double now = inwards.dot(next.minus(from));
                if (now < 0 != before < 0) {
                    kept.add(last.towards(next, before / (before - now)).onSurface());
                }
                if (now >= 0) {
                    kept.add(next);
                }
                last = next;
                before = now;
            }
            left = kept;
        }
        return new SpherePolygon(left);
    }
}

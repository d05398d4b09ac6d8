package io.tilefuse.binder.map;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.geometry.crs.projection.MapSheet;
import io.tilefuse.model.StopSignal;

/** Follows edges, which are straight in their own system, across the sheet of another. */
final class EdgeTracer {
    /** An edge that is no longer than this, about 11 km, bends by a metre or two and is taken to be straight. */
    static final double STRAIGHT = Math.toRadians(0.1);

    /** Near a sheet's pole a short step may pass many meridians, and is halved until it passes no more than this. */
    static final double SWEEP = Math.toRadians(1);

    private static final int MOST_HALVINGS = 32;
    private static final int MOST_ADDED = 1 << 23;

    private final Transform transform;
    private long added;

    EdgeTracer(Transform transform) {
        this.transform = transform;
    }

    /** A point as it is written, and on the sheet. */
    private record Vertex(double x, double y, double longitude, double latitude) {
        double sweepTo(Vertex other) {
            double sweep = Math.abs(other.longitude - longitude);
            return Math.min(sweep, SheetPath.TURN - sweep);
        }

        double distanceTo(Vertex other) {
            double east = sweepTo(other) * Math.cos((latitude + other.latitude) / 2);
            return Math.sqrt(east * east + (other.latitude - latitude) * (other.latitude - latitude));
        }
    }

    /** A ring ends where it starts, but for whole turns. */
    SheetPath trace(double[] written, boolean ring) {
        SheetPath path = new SheetPath();
        Vertex first = placed(written[0], written[1]);
        path.step(first.longitude, first.latitude);
        Vertex from = first;
        for (int n = 2; n < written.length + (ring ? 2 : 0); n += 2) {
            StopSignal.check();
            Vertex to = n < written.length ? placed(written[n], written[n + 1]) : first;
            follow(from, to, 0, path);
            from = to;
        }
        return path;
    }

    private void follow(Vertex from, Vertex to, int halvings, SheetPath path) {
        Vertex middle = at((from.x + to.x) / 2, (from.y + to.y) / 2);
        double length = from.distanceTo(middle) + middle.distanceTo(to);
        boolean sweeps = from.sweepTo(middle) + middle.sweepTo(to) > SWEEP
                && (transform.sheet().kind() != MapSheet.Kind.CAP || middle.latitude < 0)
                && (length > 1e-9 || halvings < 3);
        if ((length > STRAIGHT || sweeps) && halvings < MOST_HALVINGS) {
            spend(1);
            follow(from, middle, halvings + 1, path);
            follow(middle, to, halvings + 1, path);
        } else {
            path.step(to.longitude, to.latitude);
        }
    }

    /** Counts vertices that were not written, and refuses too many. */
    void spend(long vertices) {
        StopSignal.check();
        added += vertices;
        if (added > MOST_ADDED) {
            throw ErrorCode.BAD_GEOMETRY
                    .error(
                            "the shapes' edges are too long: they need more than %d further vertices on the map",
                            MOST_ADDED)
                    .advise("Give fewer shapes at a time, or give them in the array's own system.");
        }
    }

    private Vertex at(double x, double y) {
        double[] point = {x, y};
        transform.sourceToSheet(point);
        return new Vertex(x, y, point[0], point[1]);
    }

    private Vertex placed(double x, double y) {
        Vertex vertex = at(x, y);
        if (Double.isNaN(vertex.longitude)) {
            throw ErrorCode.BAD_GEOMETRY
                    .error("the point %s %s has no place on the globe", x, y)
                    .advise("The x or longitude comes first. GeoJSON is in degrees, unless crs names another system.");
        }
        return vertex;
    }
}

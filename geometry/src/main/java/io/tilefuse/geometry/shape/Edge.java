package io.tilefuse.geometry.shape;

import io.tilefuse.model.space.Domain;

/**
 * The cells of a straight edge in the plane: one for each step along its longer, <em>major</em> axis, nearest to the
 * true line. Steps count from the end with the lesser major coordinate, and a tie stays on that end's side, so the
 * cells do not depend on the direction in which the edge was written. Any step is found without walking to it.
 */
final class Edge {
    private final int major;
    private final long majorStart;
    private final long minorStart;
    private final long run;
    private final long rise;
    private final int direction;

    /** The edge from a vertex to the next. */
    Edge(Vertices vertices, int from) {
        long down = vertices.coordinate(from + 1, 0) - vertices.coordinate(from, 0);
        long across = vertices.coordinate(from + 1, 1) - vertices.coordinate(from, 1);
        major = Math.abs(down) >= Math.abs(across) ? 0 : 1;
        long majorDelta = major == 0 ? down : across;
        long minorDelta = major == 0 ? across : down;
        int start = majorDelta >= 0 ? from : from + 1;
        majorStart = vertices.coordinate(start, major);
        minorStart = vertices.coordinate(start, 1 - major);
        run = Math.abs(majorDelta);
        rise = Math.abs(minorDelta);
        direction = (majorDelta >= 0) == (minorDelta >= 0) ? 1 : -1;
    }

    boolean meets(Domain window) {
        return firstStepIn(window) <= lastStepIn(window);
    }

    void paint(MaskWindow canvas) {
        long last = lastStepIn(canvas.window());
        for (long step = firstStepIn(canvas.window()); step <= last; step++) {
            long along = majorStart + step;
            long aside = minorStart + direction * riseAt(step);
            canvas.set(major == 0 ? along : aside, major == 0 ? aside : along);
        }
    }

    private long riseAt(long step) {
        return rise == 0 ? 0 : (step * rise - run / 2 + run - 1) / run;
    }

    /** The inverse of {@link #riseAt}. It is one past the last step if the edge never rises so far. */
    private long firstStepRisen(long height) {
        if (height <= 0) {
            return 0;
        }
        return height > rise ? run + 1 : ((height - 1) * run + run / 2) / rise + 1;
    }

    private long firstStepIn(Domain window) {
        long nearSide = direction > 0 ? window.lo(1 - major) : window.hi(1 - major);
        return Math.max(window.lo(major) - majorStart, firstStepRisen(direction * (nearSide - minorStart)));
    }

    private long lastStepIn(Domain window) {
        long farSide = direction > 0 ? window.hi(1 - major) : window.lo(1 - major);
        return Math.min(window.hi(major) - majorStart, firstStepRisen(direction * (farSide - minorStart) + 1) - 1);
    }
}

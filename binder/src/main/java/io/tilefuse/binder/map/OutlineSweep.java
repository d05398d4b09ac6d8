package io.tilefuse.binder.map;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.StopSignal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Goes up through some polygons, and finds the stretches of their edges that bound what any of them holds.
 *
 * <p>Between two heights at which no edge starts, ends or crosses another, the edges keep their order from left to right.
 * Counting along them tells which lead into the shape and which out of it. So it does not matter which way a ring runs,
 * whether it crosses itself, or whether two polygons overlap.
 */
final class OutlineSweep {
    private static final long MOST_STEPS = 1L << 30;

    /** Edges that change places by less than this share of their x run along each other. */
    private static final double ROUNDING = 1e-13;

    /** Takes a stretch of the outline. Its height is positive if the shape is on its right, and else negative. */
    interface StretchVisitor {
        void visit(double fromX, double toX, double height);
    }

    private static final class SweptEdge {
        private final int polygon;
        private final double x0;
        private final double y0;
        private final double slant;
        private final double y1;
        private double middle;

        /** 1 where it leads into the shape, -1 out of it, and 0 within it. */
        private int side;

        private double since;

        SweptEdge(int polygon, double x0, double y0, double x1, double y1) {
            this.polygon = polygon;
            this.x0 = x0;
            this.y0 = y0;
            this.slant = (x1 - x0) / (y1 - y0);
            this.y1 = y1;
        }

        double at(double y) {
            return x0 + slant * (y - y0);
        }

        /** Hands over its stretch up to a height, from where it has another side. */
        void turn(double y, int other, StretchVisitor visitor) {
            if (side != 0) {
                visitor.visit(at(since), at(y), side * (y - since));
            }
            side = other;
            since = y;
        }
    }

    private final List<SweptEdge> edges = new ArrayList<>();
    private final List<SweptEdge> active = new ArrayList<>();
    private final boolean[] inside;
    private int begun;
    private long steps;

    /** A polygon, moved along x. */
    record MovedPolygon(Figure polygon, double shift) {}

    OutlineSweep(List<MovedPolygon> polygons) {
        inside = new boolean[polygons.size()];
        for (int n = 0; n < inside.length; n++) {
            int polygon = n;
            Coverage.forEachEdge(polygons.get(n).polygon(), polygons.get(n).shift(), (x0, y0, x1, y1) -> {
                if (y0 < y1) {
                    edges.add(new SweptEdge(polygon, x0, y0, x1, y1));
                }
            });
        }
        edges.sort(Comparator.comparingDouble(edge -> edge.y0));
    }

    /** Visits the outline between two heights. They lie above those of the call before. */
    void sweep(double bottom, double top, StretchVisitor visitor) {
        active.removeIf(edge -> edge.y1 <= bottom);
        for (double y = bottom; y < top; ) {
            for (; begun < edges.size() && edges.get(begun).y0 <= y; begun++) {
                if (edges.get(begun).y1 > y) {
                    active.add(edges.get(begun));
                }
            }
            double limit = begun < edges.size() ? Math.min(top, edges.get(begun).y0) : top;
            for (SweptEdge edge : active) {
                limit = Math.min(limit, edge.y1);
            }
            double next = ordered(y, limit);
            takeSides(y, visitor);
            for (SweptEdge edge : active) {
                if (next == top || next == edge.y1) {
                    edge.turn(next, 0, visitor);
                }
            }
            active.removeIf(edge -> edge.y1 == next);
            y = next;
        }
    }

    /** Puts the edges in the order that they have just above a height, and says up to where they keep it. */
    private double ordered(double bottom, double limit) {
        double top = limit;
        for (double tried = Double.NaN; top != tried; ) {
            spend();
            tried = top;
            for (SweptEdge edge : active) {
                edge.middle = edge.at((bottom + tried) / 2);
            }
            active.sort(Comparator.comparingDouble(edge -> edge.middle));
            for (int n = 1; n < active.size(); n++) {
                top = Math.min(top, crossing(active.get(n - 1), active.get(n), bottom, tried));
            }
        }
        return top;
    }

    /** The height at which two neighbours change places, or else the top. */
    private static double crossing(SweptEdge left, SweptEdge right, double bottom, double top) {
        double below = right.at(bottom) - left.at(bottom);
        double above = right.at(top) - left.at(top);
        double noise = ROUNDING * (Math.abs(left.x0) + Math.abs(left.middle));
        double y = bottom + (top - bottom) * below / (below - above);
        return Math.min(below, above) < -noise && y > bottom && y < top ? y : top;
    }

    private void takeSides(double y, StretchVisitor visitor) {
        int depth = 0;
        for (SweptEdge edge : active) {
            int before = depth;
            inside[edge.polygon] = !inside[edge.polygon];
            depth += inside[edge.polygon] ? 1 : -1;
            int side = Integer.signum(depth) - Integer.signum(before);
            if (side != edge.side) {
                edge.turn(y, side, visitor);
            }
        }
    }

    private void spend() {
        StopSignal.check();
        steps += active.size();
        if (steps > MOST_STEPS) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error(
                            "a zone's outline of %,d edges is too intricate for its shares of cells to be found",
                            edges.size())
                    .advise("Simplify it, or send its parts as zones of their own.");
        }
    }
}

package io.tilefuse.geometry.shape;

import io.tilefuse.model.space.Domain;
import java.util.Arrays;

/**
 * A place on a path, and the rule that moves it on. Each axis sums its slope in a {@code double} and moves when the sum
 * passes one half. Exact fractions would pick other cells than rasdaman does at ties, so no step can be skipped.
 */
final class PathWalk {
    private final Vertices vertices;
    private final boolean discrete;
    private final long[] point;
    private final double[] slopes;
    private final double[] errors;
    private int target;
    private long stepsLeft;

    /** Starts at the first vertex. A discrete walk jumps from each vertex to the next. */
    PathWalk(Vertices vertices, boolean discrete) {
        this.vertices = vertices;
        this.discrete = discrete;
        this.point = vertices.point(0);
        this.slopes = new double[point.length];
        this.errors = new double[point.length];
    }

    PathWalk(PathWalk other) {
        this.vertices = other.vertices;
        this.discrete = other.discrete;
        this.point = other.point.clone();
        this.slopes = other.slopes.clone();
        this.errors = other.errors.clone();
        this.target = other.target;
        this.stepsLeft = other.stepsLeft;
    }

    /** The number of steps from the vertex before to this one. */
    long stepsTo(int vertex) {
        if (discrete) {
            return 1;
        }
        long steps = 0;
        for (int axis = 0; axis < point.length; axis++) {
            steps = Math.max(steps, Math.abs(moveTo(vertex, axis)));
        }
        return steps;
    }

    long moveTo(int vertex, int axis) {
        return vertices.coordinate(vertex, axis) - vertices.coordinate(vertex - 1, axis);
    }

    long coordinate(int axis) {
        return point[axis];
    }

    boolean isIn(Domain box) {
        for (int axis = 0; axis < point.length; axis++) {
            if (point[axis] < box.lo(axis) || point[axis] > box.hi(axis)) {
                return false;
            }
        }
        return true;
    }

    /** Moves to the next point, or stays at the last. */
    void step() {
        while (stepsLeft == 0) {
            if (target == vertices.size() - 1) {
                return;
            }
            stepsLeft = stepsTo(++target);
            Arrays.setAll(slopes, axis -> (double) moveTo(target, axis) / stepsLeft);
            Arrays.fill(errors, 0);
        }
        if (--stepsLeft == 0) {
            Arrays.setAll(point, axis -> vertices.coordinate(target, axis));
            return;
        }
        for (int axis = 0; axis < point.length; axis++) {
            double error = errors[axis] + slopes[axis];
            int move = error > 0.5 ? 1 : error < -0.5 ? -1 : 0;
            point[axis] += move;
            errors[axis] = error - move;
        }
    }
}

package io.tilefuse.geometry.shape;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Two or more points of one dimension, near enough to each other that the product of two distances fits a long. */
public final class Vertices {
    private static final long MOST_EXTENT = 1L << 31;

    private final List<long[]> points;
    private final Domain box;

    private Vertices(List<long[]> points, Domain box) {
        this.points = points;
        this.box = box;
    }

    /** The points are not copied, and must not change. */
    public static Vertices of(List<long[]> points) {
        if (points.size() < 2) {
            throw ErrorCode.TOO_FEW_VERTICES
                    .error("a shape needs at least two vertices")
                    .advise("Put blanks between coordinates and commas between vertices, as in (0 0, 9 5).");
        }
        Domain box = Domain.of(points.get(0), points.get(0));
        for (long[] point : points) {
            if (point.length != box.dimension()) {
                throw ErrorCode.UNEQUAL_VERTICES
                        .error("one vertex has %d coordinates and another %d", box.dimension(), point.length)
                        .advise("Put blanks between coordinates and commas between vertices, as in (0 0, 9 5).");
            }
            box = box.hull(Domain.of(point, point));
        }
        if (Arrays.stream(box.extents()).anyMatch(extent -> extent > MOST_EXTENT)) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("a shape may span at most 2^31 cells on an axis, but this one spans %s", box)
                    .advise("Move the far vertices closer to the array.");
        }
        return new Vertices(points, box);
    }

    public int size() {
        return points.size();
    }

    public int dimension() {
        return box.dimension();
    }

    public long coordinate(int vertex, int axis) {
        return points.get(vertex)[axis];
    }

    /** The smallest domain that holds them all. */
    public Domain box() {
        return box;
    }

    public Vertices byFirstCoordinate() {
        return new Vertices(
                points.stream()
                        .sorted(Comparator.comparingLong(point -> point[0]))
                        .toList(),
                box);
    }

    /** These vertices and then the first again. */
    Vertices closed() {
        List<long[]> ring = new ArrayList<>(points);
        ring.add(points.get(0));
        return new Vertices(ring, box);
    }

    long[] point(int vertex) {
        return points.get(vertex).clone();
    }
}

package io.tilefuse.geometry.shape;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.WindowedArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * The points along a line through vertices, as an array over {@code [0:n-1]} with an {@code int64} band for each axis.
 * It holds only milestones, from which a window's points are walked again when it is loaded.
 */
public final class Path extends WindowedArray {
    private static final long MOST_POINTS = 50_000_000;
    private static final int MILESTONE_GAP = 4096;
    private static final int WINDOW_POINTS = 16 * MILESTONE_GAP;

    private final Vertices vertices;

    private final List<PathWalk> milestones = new ArrayList<>();

    /** A discrete path has the vertices alone. Any other has every cell on the way, and a repeated vertex once. */
    public Path(Vertices vertices, boolean discrete) {
        super(
                StructType.numbered(Collections.nCopies(vertices.dimension(), Atom.INT64)),
                Domain.ofExtents(lengthOf(vertices, discrete)));
        this.vertices = vertices;
        PathWalk walk = new PathWalk(vertices, discrete);
        for (long n = 0, length = length(); n < length; n++, walk.step()) {
            if (n % MILESTONE_GAP == 0) {
                milestones.add(new PathWalk(walk));
            }
        }
    }

    private static long lengthOf(Vertices vertices, boolean discrete) {
        long length = 1
                + IntStream.range(1, vertices.size())
                        .mapToLong(new PathWalk(vertices, discrete)::stepsTo)
                        .sum();
        if (length > MOST_POINTS) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("a line may pass through at most %,d cells, but this one has %,d", MOST_POINTS, length)
                    .advise("Move the far vertices closer to the array, or clip the line in parts.");
        }
        return length;
    }

    public Vertices vertices() {
        return vertices;
    }

    public long length() {
        return domain().extent(0);
    }

    /** How far every step moves along an axis, if all move alike. */
    public OptionalLong stride(int axis) {
        PathWalk walk = milestones.get(0);
        long stride = length() == 1
                ? 0
                : (vertices.coordinate(vertices.size() - 1, axis) - vertices.coordinate(0, axis)) / (length() - 1);
        return IntStream.range(1, vertices.size()).allMatch(n -> walk.moveTo(n, axis) == stride * walk.stepsTo(n))
                ? OptionalLong.of(stride)
                : OptionalLong.empty();
    }

    /** The offsets of the first and the last point in a box, if any is. */
    public Optional<Interval> partIn(Domain box) {
        long first = -1;
        long last = -1;
        PathWalk walk = walkFrom(0);
        for (long n = 0, length = length(); n < length; n++, walk.step()) {
            if (walk.isIn(box)) {
                first = first < 0 ? n : first;
                last = n;
            }
        }
        return first < 0 ? Optional.empty() : Optional.of(new Interval(first, last));
    }

    @Override
    protected Grid windowsOf(Domain region) {
        return Grid.slabs(region, WINDOW_POINTS);
    }

    @Override
    protected TileRef window(Domain box) {
        return TileRef.of(box, () -> points(box));
    }

    private PathWalk walkFrom(long offset) {
        PathWalk walk = new PathWalk(milestones.get((int) (offset / MILESTONE_GAP)));
        for (long n = offset % MILESTONE_GAP; n > 0; n--) {
            walk.step();
        }
        return walk;
    }

    private Tile points(Domain box) {
        Tile tile = Tile.allocate(cellType().channels(), box);
        long[][] axes = tile.channels().stream()
                .map(channel -> (long[]) channel.values())
                .toArray(long[][]::new);
        PathWalk walk = walkFrom(box.lo(0));
        for (int n = 0; n < axes[0].length; n++, walk.step()) {
            for (int axis = 0; axis < axes.length; axis++) {
                axes[axis][n] = walk.coordinate(axis);
            }
        }
        return tile;
    }
}

package io.tilefuse.binder.warp;

import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.geometry.curvilinear.MeshCells;
import io.tilefuse.geometry.curvilinear.MeshSpot;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Rotation;
import io.tilefuse.model.mesh.MeshPlaces;
import io.tilefuse.model.mesh.SpherePoint;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Finds where the points of one grid, the target, lie among the cells of another. Thread-safe. */
public final class GridPair {
    /** The points are interpolated within squares of at most this side. */
    public static final int WIDEST_SQUARE = 64;

    /** How far that may be off, as a share of a cell of either grid. It is more on a large map, to save time. */
    private static final double TOLERANCE = 1e-3;

    private static final double LARGE_TOLERANCE = 1.0 / 16;
    private static final long LARGE_CELLS = 1 << 22;

    /**
     * The source's coordinates of a box of points, row by row. They are NaN for a point that has none.
     *
     * @param straight whether the lines from a point to its neighbours are straight in the source too
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Positions(double[] x, double[] y, boolean[] straight) {}

    private final MapGrid source;
    private final MapGrid target;
    private final @Nullable Transform transform;
    private final SourceAxis columns;
    private final SourceAxis rows;
    private final double period;
    private final double middle;
    private final double tolerance;
    private final @Nullable MeshCells sourceMesh;
    private final @Nullable MeshCells targetMesh;

    /** Grids of which one has no system are taken to have the same. */
    public GridPair(MapGrid source, MapGrid target) {
        this.source = source;
        this.target = target;
        this.transform = target.system()
                .flatMap(from -> source.system().map(to -> Transform.between(from, to)))
                .filter(between -> !between.isIdentity())
                .orElse(null);
        this.sourceMesh = source.mesh() == null ? null : MeshCells.of(source.mesh());
        this.targetMesh = target.mesh() == null ? null : MeshCells.of(target.mesh());
        this.period = source.period();
        this.middle = source.middle()[0];
        this.columns = new SourceAxis("x", source.x(), source.axisPeriod());
        this.rows = new SourceAxis("y", source.y(), 0);
        this.tolerance = target.cells().cells() > LARGE_CELLS ? LARGE_TOLERANCE : TOLERANCE;
    }

    MapGrid source() {
        return source;
    }

    MapGrid target() {
        return target;
    }

    SourceAxis columns() {
        return columns;
    }

    SourceAxis rows() {
        return rows;
    }

    /** Whether the axes of both have the same coordinates for a point. */
    public boolean shareAxes() {
        return transform == null && Objects.equals(source.rotation(), target.rotation()) && !hasMesh();
    }

    private boolean hasMesh() {
        return sourceMesh != null || targetMesh != null;
    }

    /** The coordinates on the source's axes of a point on the target's. */
    double[] exact(double x, double y) {
        if (shareAxes()) {
            return new double[] {x, y};
        }
        return onSourceAxes(inSourceSystem(x, y));
    }

    private double[] inSourceSystem(double x, double y) {
        return carried(targetMesh == null ? target.point(x, y) : targetMesh.degreesAt(x, y));
    }

    private double[] centreInSourceSystem(long row, long column) {
        return targetMesh == null
                ? inSourceSystem(target.x().get(column), target.y().get(row))
                : carried(targetMesh.degreesOf((int) (row * target.x().size() + column)));
    }

    private double[] carried(double[] point) {
        if (transform != null) {
            transform.apply(point);
        }
        return point;
    }

    /** A point on the target's axes, for a source whose system is longitude and latitude. Null if it is off the globe. */
    @Nullable
    SpherePoint onGlobe(double x, double y) {
        return onGlobe(inSourceSystem(x, y));
    }

    @Nullable
    SpherePoint centreOnGlobe(long row, long column) {
        return onGlobe(centreInSourceSystem(row, column));
    }

    private static @Nullable SpherePoint onGlobe(double[] degrees) {
        return MeshPlaces.isPlace(MeshPlaces.shortWay(degrees[0]), degrees[1])
                ? SpherePoint.at(degrees[0], degrees[1])
                : null;
    }

    private double[] onSourceAxes(double[] point) {
        if (sourceMesh != null) {
            SpherePoint place = onGlobe(point);
            int cell = place == null ? -1 : sourceMesh.find(place);
            return place == null || cell < 0
                    ? new double[] {Double.NaN, Double.NaN}
                    : new MeshSpot(sourceMesh, cell, place).position();
        }
        if (period > 0) {
            point[0] += period * Math.rint((middle - point[0]) / period);
        }
        Rotation rotation = source.rotation();
        return rotation == null ? point : rotation.columnAndRow(point[0], point[1]);
    }

    /** The source's row and column under the centre of each of the target's cells, or -1 in both beside the source. */
    public long[][] cellsUnder() {
        Positions centres = centres(target.cells());
        long[][] cells = new long[2][centres.x().length];
        for (int n = 0; n < centres.x().length; n++) {
            int row = rows.placeAt(centres.y()[n]);
            int column = columns.placeAt(centres.x()[n]);
            boolean inside = row >= 0 && column >= 0;
            cells[0][n] = inside ? rows.offsetOf(row) : -1;
            cells[1][n] = inside ? columns.offsetOf(column) : -1;
        }
        return cells;
    }

    Positions centres(Domain box) {
        if (!hasMesh()) {
            return positions(target.x()::get, target.y()::get, target.cells(), box);
        }
        int count = Math.toIntExact(box.cells());
        Positions found = new Positions(new double[count], new double[count], new boolean[count]);
        for (int n = 0; n < count; n++) {
            StopSignal.check();
            double[] point =
                    onSourceAxes(centreInSourceSystem(box.lo(0) + n / box.extent(1), box.lo(1) + n % box.extent(1)));
            found.x()[n] = point[0];
            found.y()[n] = point[1];
        }
        return found;
    }

    /** Those of a box within a lattice. A point's position is the same in every box that has it. */
    Positions positions(LongToDoubleFunction xs, LongToDoubleFunction ys, Domain lattice, Domain box) {
        int count = Math.toIntExact(box.cells());
        Squares squares = new Squares(
                xs, ys, lattice, box, new Positions(new double[count], new double[count], new boolean[count]));
        Domain unit = Domain.ofExtents(WIDEST_SQUARE, WIDEST_SQUARE);
        for (Domain square : new Grid(unit).cut(new Grid(unit).around(box))) {
            StopSignal.check();
            squares.fill(square.lo(0), square.lo(1), WIDEST_SQUARE);
        }
        return squares.found;
    }

    /** Projecting is slow and smooth. So a square is filled in from its corners if that hits seven points between them. */
    private final class Squares {
        private final LongToDoubleFunction xs;
        private final LongToDoubleFunction ys;
        private final Domain lattice;
        private final Domain box;
        private final Positions found;

        Squares(LongToDoubleFunction xs, LongToDoubleFunction ys, Domain lattice, Domain box, Positions found) {
            this.xs = xs;
            this.ys = ys;
            this.lattice = lattice;
            this.box = box;
            this.found = found;
        }

        void fill(long top, long left, int side) {
            if (top > box.hi(0) || left > box.hi(1) || top + side <= box.lo(0) || left + side <= box.lo(1)) {
                return;
            }
            Domain own = Domain.of(
                    new long[] {Math.max(top, box.lo(0)), Math.max(left, box.lo(1))},
                    new long[] {Math.min(top + side - 1, box.hi(0)), Math.min(left + side - 1, box.hi(1))});
            if (side <= 2 || shareAxes() || hasMesh()) {
                project(own);
                return;
            }
            Patch patch = new Patch(
                    xs.applyAsDouble(left),
                    xs.applyAsDouble(Math.min(left + side, lattice.hi(1))),
                    ys.applyAsDouble(top),
                    ys.applyAsDouble(Math.min(top + side, lattice.hi(0))));
            if (patch.isFlat(side) || patch.isFarAway()) {
                interpolate(own, patch);
                return;
            }
            for (int quarter = 0; quarter < 4; quarter++) {
                fill(top + quarter / 2 * (side / 2L), left + quarter % 2 * (side / 2L), side / 2);
            }
        }

        private int placeOf(long row, long column) {
            return (int) ((row - box.lo(0)) * box.extent(1) + column - box.lo(1));
        }

        private void project(Domain own) {
            boolean same = shareAxes();
            for (long row = own.lo(0); row <= own.hi(0); row++) {
                double y = ys.applyAsDouble(row);
                for (long column = own.lo(1); column <= own.hi(1); column++) {
                    double x = xs.applyAsDouble(column);
                    double[] point = same ? null : exact(x, y);
                    int n = placeOf(row, column);
                    found.x()[n] = point == null ? x : point[0];
                    found.y()[n] = point == null ? y : point[1];
                    found.straight()[n] = same;
                }
            }
        }

        private void interpolate(Domain own, Patch patch) {
            double[] across = new double[(int) own.extent(1)];
            Arrays.setAll(across, n -> share(xs.applyAsDouble(own.lo(1) + n), patch.left, patch.right));
            for (long row = own.lo(0); row <= own.hi(0); row++) {
                double down = share(ys.applyAsDouble(row), patch.top, patch.bottom);
                int first = placeOf(row, own.lo(1));
                for (int axis = 0; axis < 2; axis++) {
                    double[] along = axis == 0 ? found.x() : found.y();
                    double start = patch.at(axis, 0, down);
                    double length = patch.at(axis, 1, down) - start;
                    for (int n = 0; n < across.length; n++) {
                        along[first + n] = start + length * across[n];
                    }
                }
                Arrays.fill(found.straight(), first, first + across.length, true);
            }
        }

        private static double share(double value, double from, double to) {
            return from == to ? 0 : (value - from) / (to - from);
        }
    }

    /** A rectangle of the target, and where its corners lie in the source. */
    private final class Patch {
        /** The last two tell a curve like an S, as a cylinder's latitudes make about the equator, from its chord. */
        private static final double[][] PROBES = {
            {0.5, 0.5}, {0.5, 0}, {0.5, 1}, {0, 0.5}, {1, 0.5}, {0.25, 0.25}, {0.25, 0.75}
        };

        private final double left;
        private final double right;
        private final double top;
        private final double bottom;
        private final double[][] corners;
        private final double[][] probed = new double[PROBES.length][];

        Patch(double left, double right, double top, double bottom) {
            this.left = left;
            this.right = right;
            this.top = top;
            this.bottom = bottom;
            this.corners =
                    new double[][] {exact(left, top), exact(right, top), exact(left, bottom), exact(right, bottom)};
            Arrays.setAll(
                    probed, n -> exact(left + (right - left) * PROBES[n][0], top + (bottom - top) * PROBES[n][1]));
        }

        double at(int axis, double across, double down) {
            double start = corners[0][axis] + (corners[2][axis] - corners[0][axis]) * down;
            double end = corners[1][axis] + (corners[3][axis] - corners[1][axis]) * down;
            return start + (end - start) * across;
        }

        boolean isFlat(int side) {
            double step = Math.hypot(corners[3][0] - corners[0][0], corners[3][1] - corners[0][1]) / side;
            for (int n = 0; n < PROBES.length; n++) {
                double[] probe = PROBES[n];
                double[] point = probed[n];
                if (!(Math.abs(point[0] - at(0, probe[0], probe[1])) <= tolerance * Math.min(step, columns.narrowest())
                        && Math.abs(point[1] - at(1, probe[0], probe[1]))
                                <= tolerance * Math.min(step, rows.narrowest()))) {
                    return false;
                }
            }
            return true;
        }

        /** Whether it lies further from the source than it is wide, so that it does not matter just where. */
        boolean isFarAway() {
            double[] least = corners[0].clone();
            double[] greatest = corners[0].clone();
            for (double[][] points : List.of(corners, probed)) {
                for (double[] point : points) {
                    Arrays.setAll(least, axis -> Math.min(least[axis], point[axis]));
                    Arrays.setAll(greatest, axis -> Math.max(greatest[axis], point[axis]));
                }
            }
            double width = Math.max(greatest[0] - least[0], greatest[1] - least[1]);
            return rows.isBeside(least[1] - width, greatest[1] + width)
                    || columns.isBeside(least[0] - width, greatest[0] + width);
        }
    }
}

package io.tilefuse.binder.warp;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.space.Domain;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The outlines of a box of the target's cells, as polygons in the source's {@link AreaPlane}.
 *
 * <p>A side that bends is halved until it is nearly a parabola, and then gets the vertex that gives it the parabola's area.
 * Two cells get the same vertices for the side that they share. An outline that goes round a pole is closed along it.
 *
 * <p>A cell has no outline if the source's projection tears it, shows only a part of it, or turns it inside out. It is then
 * <em>sampled</em>: its vertices are points that are spread evenly over it.
 */
final class CellOutlines {
    /** How far the middle of a piece of a side may be from that of its chord, as a share of its length. */
    private static final double BEND = 0.01;

    private static final int MOST_HALVINGS = 20;

    /** A side that needs more vertices than this is torn. */
    private static final int MOST_VERTICES = 1 << 12;

    private static final long MOST_VERTICES_IN_ALL =
            Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 96);

    private static final int SAMPLES_PER_SIDE = 16;

    /** A side is cut into pieces of at most this share of a turn, or their ends would not tell which way round they go. */
    private static final double LONGEST_PIECE = 1.0 / 16;

    private final GridPair pair;
    private final AreaPlane plane;
    private final double period;
    private final double longest;
    private final int[] starts;
    private final BitSet sampled = new BitSet();
    private double[] xs;
    private double[] ys;
    private int count;

    // Of the cell that is being traced.
    private int first;
    private boolean isTorn;
    private boolean isBent;

    CellOutlines(GridPair pair, AreaPlane plane, CellEdges columns, CellEdges rows, Domain box) {
        this.pair = pair;
        this.plane = plane;
        this.period = pair.shareAxes() ? 0 : plane.columns().period();
        double turn = pair.shareAxes() ? 0 : pair.target().axisPeriod();
        this.longest = turn > 0 ? LONGEST_PIECE * turn : Double.POSITIVE_INFINITY;
        this.starts = new int[(int) box.cells() + 1];
        this.xs = new double[4 * starts.length];
        this.ys = new double[xs.length];
        Domain lattice = Domain.of(
                new long[] {rows.firstOf(box.lo(0)), columns.firstOf(box.lo(1))},
                new long[] {rows.firstOf(box.hi(0)) + 1L, columns.firstOf(box.hi(1)) + 1L});
        GridPair.Positions corners =
                pair.positions(columns::get, rows::get, Domain.ofExtents(rows.count(), columns.count()), lattice);
        Arrays.setAll(corners.y(), n -> plane.height(corners.y()[n]));
        int width = (int) lattice.extent(1);
        int cell = 0;
        for (long row = box.lo(0); row <= box.hi(0); row++) {
            StopSignal.check();
            for (long column = box.lo(1); column <= box.hi(1); column++) {
                int top = rows.firstOf(row);
                int left = columns.firstOf(column);
                int corner = (int) ((top - lattice.lo(0)) * width + left - lattice.lo(1));
                double[] across = {columns.get(left), columns.get(left + 1L), columns.get(left + 1L), columns.get(left)
                };
                double[] down = {rows.get(top), rows.get(top), rows.get(top + 1L), rows.get(top + 1L)};
                sampled.set(
                        cell,
                        !trace(
                                corners,
                                new int[] {corner, corner + 1, corner + 1 + width, corner + width},
                                across,
                                down));
                starts[++cell] = count;
            }
        }
    }

    int cells() {
        return starts.length - 1;
    }

    /** A cell's vertices are those from its start to the next cell's. */
    int start(int cell) {
        return starts[cell];
    }

    boolean isSampled(int cell) {
        return sampled.get(cell);
    }

    double x(int vertex) {
        return xs[vertex];
    }

    double y(int vertex) {
        return ys[vertex];
    }

    /** Says whether the cell got an outline. The corners come in turn, with their coordinates in the target. */
    private boolean trace(GridPair.Positions lattice, int[] corners, double[] across, double[] down) {
        first = count;
        int lost = 0;
        for (int corner : corners) {
            lost += Double.isNaN(lattice.x()[corner]) ? 1 : 0;
        }
        if (lost == corners.length
                && Double.isNaN(pair.exact((across[0] + across[1]) / 2, (down[0] + down[2]) / 2)[0])) {
            return true;
        }
        isTorn = lost > 0;
        isBent = false;
        add(lattice.x()[corners[0]], lattice.y()[corners[0]]);
        for (int side = 0; side < corners.length && !isTorn; side++) {
            int next = (side + 1) % corners.length;
            double x = lattice.x()[corners[next]];
            double y = lattice.y()[corners[next]];
            if (!lattice.straight()[corners[side]]
                    || !lattice.straight()[corners[next]]
                    || Math.abs(across[next] - across[side]) > longest) {
                follow(new double[] {across[side], down[side]}, new double[] {across[next], down[next]}, x, y, 0);
            }
            add(x, y);
        }
        double[] centre = isTorn || !isBent ? null : pair.exact((across[0] + across[1]) / 2, (down[0] + down[2]) / 2);
        if (!isTorn && Math.abs(xs[count - 1] - xs[first]) > period / 2 && period > 0) {
            closeAtPole();
        } else if (centre != null && !plane.isGlobe()) {
            isTorn = !holds(
                    near(centre[0], Arrays.stream(xs, first, count).average().orElseThrow()), centre[1]);
        }
        if (isTorn) {
            sample(across, down);
        }
        return !isTorn;
    }

    /** Adds the vertices that lie between the last one and the end of a piece of a side. */
    private void follow(double[] from, double[] to, double endX, double endY, int halvings) {
        double[] half = {(from[0] + to[0]) / 2, (from[1] + to[1]) / 2};
        double[] middle = pair.exact(half[0], half[1]);
        double startX = xs[count - 1];
        double startY = ys[count - 1];
        double x = near(middle[0], startX);
        double y = plane.height(middle[1]);
        double chordX = near(endX, x) - startX;
        double offX = x - startX - chordX / 2;
        double offY = y - (startY + endY) / 2;
        double length = Math.hypot(chordX, (endY - startY) * plane.aspect());
        boolean isLong = Math.abs(to[0] - from[0]) > longest;
        if (Double.isNaN(x) || count - first > MOST_VERTICES) {
            isTorn = true;
        } else if (!isLong
                && Math.hypot(offX, offY * plane.aspect())
                        <= BEND * length + BEND * BEND * BEND * plane.columns().narrowest()) {
            add(x + offX / 3, y + offY / 3);
        } else if (halvings == MOST_HALVINGS) {
            // On the globe only a pole makes a side jump, and a line along a pole has no area.
            isTorn |= !plane.isGlobe();
        } else {
            isBent |= !isLong;
            follow(from, half, x, y, halvings + 1);
            add(x, y);
            if (!isTorn) {
                follow(half, to, endX, endY, halvings + 1);
            }
        }
    }

    private void closeAtPole() {
        isTorn = !plane.isGlobe();
        double pole = Math.signum(Arrays.stream(ys, first, count).sum());
        append(xs[count - 1], pole);
        append(xs[first], pole);
    }

    private boolean holds(double x, double y) {
        boolean inside = false;
        for (int n = first + 1; n < count; n++) {
            inside ^= ys[n] > y != ys[n - 1] > y && x < xs[n] + (y - ys[n]) / (ys[n - 1] - ys[n]) * (xs[n - 1] - xs[n]);
        }
        return inside;
    }

    private void sample(double[] across, double[] down) {
        count = first;
        for (int row = 0; row < SAMPLES_PER_SIDE; row++) {
            for (int column = 0; column < SAMPLES_PER_SIDE; column++) {
                double[] point = pair.exact(
                        across[0] + (across[1] - across[0]) * (column + 0.5) / SAMPLES_PER_SIDE,
                        down[0] + (down[2] - down[0]) * (row + 0.5) / SAMPLES_PER_SIDE);
                if (!Double.isNaN(point[0])) {
                    append(plane.columns().wrapped(point[0]), plane.height(point[1]));
                }
            }
        }
    }

    private double near(double x, double other) {
        return period == 0 ? x : x + period * Math.rint((other - x) / period);
    }

    private void add(double x, double y) {
        append(count == first ? x : near(x, xs[count - 1]), y);
    }

    private void append(double x, double y) {
        if (count == xs.length) {
            if (2L * count > MOST_VERTICES_IN_ALL) {
                throw ErrorCode.LIMIT_EXCEEDED
                        .error("the target's cells are too bent on the source's grid to hold their outlines in memory")
                        .advise("Use cells that are nearer to squares, the method nearest, or a larger heap.");
            }
            xs = Arrays.copyOf(xs, 2 * count);
            ys = Arrays.copyOf(ys, 2 * count);
        }
        xs[count] = x;
        ys[count++] = y;
    }
}

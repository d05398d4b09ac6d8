package io.tilefuse.geometry.curvilinear;

import io.tilefuse.model.StopSignal;
import io.tilefuse.model.mesh.CellNeighbours;
import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshLattice;
import io.tilefuse.model.mesh.MeshPart;
import io.tilefuse.model.mesh.MeshPlaces;
import io.tilefuse.model.mesh.MeshWindow;
import io.tilefuse.model.mesh.SpherePoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a window of a curvilinear grid, which are numbered row by row. Thread-safe.
 *
 * <p>A cell has the corners that its file gives it, or else reaches halfway to its neighbours. Ocean models keep copies of the
 * cells beyond their seam and their fold. Such a <em>repeat</em> is never found and has no area, unless the window lacks its
 * original.
 */
public final class MeshCells {
    /** Cells whose corners were guessed may not quite meet. A point this near to two of them lies in the nearer. */
    private static final double CRACK = 0.08;

    private static final double ROUNDING = 1e-9;

    private static final int MOST_KEPT_CELLS = 1 << 15;

    private final MeshWindow window;
    private final MeshLattice lattice;
    private final List<Degrees> corners;
    private final MeshIndex index;
    private final MeshRepeats repeats;

    /** For each of the mesh's rows and columns, the window's, or -1. */
    private final int[] ownRows;

    private final int[] ownColumns;

    /** Cells are immutable, so threads may race. */
    private final @Nullable MeshCell[] recent;

    MeshCells(MeshWindow window) {
        Mesh mesh = window.mesh();
        this.window = window;
        this.lattice = new MeshLattice(mesh.centres());
        this.corners = mesh.outline().parts().stream()
                .filter(MeshPart::isOfCorners)
                .map(mesh::read)
                .toList();
        this.index = new MeshIndex(window, lattice.places(), corners);
        this.repeats = new MeshRepeats(window, lattice, index);
        this.ownRows = inverse(mesh.outline().rows(), window.rows(), window::row);
        this.ownColumns = inverse(mesh.outline().columns(), window.columns(), window::column);
        this.recent = new MeshCell[Math.min(MOST_KEPT_CELLS, window.rows() * window.columns())];
    }

    public static MeshCells of(MeshWindow window) {
        return RecentMeshes.cellsOf(window);
    }

    private static int[] inverse(int lines, int count, IntUnaryOperator line) {
        int[] own = new int[lines];
        Arrays.fill(own, -1);
        for (int n = count - 1; n >= 0; n--) {
            own[line.applyAsInt(n)] = n;
        }
        return own;
    }

    public MeshWindow window() {
        return window;
    }

    public boolean hasPlace(int cell) {
        return lattice.places().has(window.cell(cell));
    }

    public double longitude(int cell) {
        return lattice.places().longitudes().get(window.cell(cell));
    }

    public double latitude(int cell) {
        return lattice.places().latitudes().get(window.cell(cell));
    }

    /** The longitude and latitude of a cell's centre, or NaN. */
    public double[] degreesOf(int cell) {
        return hasPlace(cell) ? new double[] {longitude(cell), latitude(cell)} : new double[] {Double.NaN, Double.NaN};
    }

    /** Those of a point in the cell at the nearest column and row, whose sides lie half a step from these. Or NaN. */
    public double[] degreesAt(double column, double row) {
        int across = (int) Math.max(0, Math.min(window.columns() - 1L, Math.round(column)));
        int down = (int) Math.max(0, Math.min(window.rows() - 1L, Math.round(row)));
        int number = down * window.columns() + across;
        if (!hasPlace(number)) {
            return degreesOf(number);
        }
        SpherePoint point = cell(number).at(column - across + 0.5, row - down + 0.5);
        return new double[] {point.longitude(), point.latitude()};
    }

    /** The cell must have a place. */
    public MeshCell cell(int number) {
        MeshCell cell = recent[number % recent.length];
        if (cell == null || cell.number() != number) {
            cell = shape(number);
            recent[number % recent.length] = cell;
        }
        return cell;
    }

    private MeshCell shape(int number) {
        SpherePoint centre = lattice.point(window.cell(number));
        int first = window.cell(number) * MeshPart.CORNERS;
        List<SpherePoint> stated = new ArrayList<>();
        for (int n = first; !corners.isEmpty() && n < first + MeshPart.CORNERS; n++) {
            if (MeshPlaces.isPlace(corners.get(0).get(n), corners.get(1).get(n))) {
                stated.add(SpherePoint.at(corners.get(0).get(n), corners.get(1).get(n)));
            }
        }
        MeshCell cell = stated.size() == MeshPart.CORNERS ? new MeshCell(number, centre, stated) : null;
        return cell != null && cell.hasArea()
                ? cell
                : new MeshCell(number, centre, neighbours(number).corners());
    }

    CellNeighbours neighbours(int cell) {
        return new CellNeighbours(lattice, window.row(cell / window.columns()), window.column(cell % window.columns()));
    }

    /** The window's cell that stands for one of the mesh, or -1. */
    int own(int ofMesh) {
        int row = ofMesh < 0 ? -1 : ownRows[ofMesh / ownColumns.length];
        int column = ofMesh < 0 ? -1 : ownColumns[ofMesh % ownColumns.length];
        int cell = row * window.columns() + column;
        return row < 0 || column < 0 || !hasPlace(cell) ? -1 : original(cell);
    }

    /** Whether a cell has a place and is no repeat. */
    public boolean counts(int cell) {
        return hasPlace(cell) && original(cell) == cell;
    }

    private int original(int cell) {
        return repeats.original(cell, this::cell);
    }

    /** Hands over the numbers of the cells with a place that may meet a cap, and of some more. */
    public void forEachNear(SphereCap cap, IntConsumer receiver) {
        index.search(cap, cell -> {
            if (hasPlace(cell)) {
                receiver.accept(cell);
            }
        });
    }

    /** Hands over the cells that count, and whose own caps meet this one. */
    public void forEachMeeting(SphereCap cap, Consumer<MeshCell> receiver) {
        forEachNear(cap, number -> {
            MeshCell cell = cell(number);
            if (cell.cap().meets(cap) && original(number) == number) {
                receiver.accept(cell);
            }
        });
    }

    /** The cell that holds a point, or -1. Where cells overlap, as a scanner's do, it is the one with the nearest centre. */
    public int find(SpherePoint point) {
        List<MeshCell> near = new ArrayList<>();
        forEachNear(new SphereCap(point, 0), number -> {
            MeshCell cell = cell(number);
            if (cell.cap().grown(1 + 2 * CRACK).meets(new SphereCap(point, 0))
                    && cell.holds(point, CRACK)
                    && original(number) == number) {
                near.add(cell);
            }
        });
        near.sort(Comparator.comparingDouble(cell -> cell.centre().distance(point)));
        for (MeshCell cell : near) {
            if (cell.holds(point, ROUNDING)) {
                return cell.number();
            }
        }
        return liesBetween(near) ? near.get(0).number() : -1;
    }

    /** Beyond the grid's edge a point may be near two cells too, but those share a corner. */
    private static boolean liesBetween(List<MeshCell> cells) {
        return cells.stream().anyMatch(other -> !cells.get(0).touches(other));
    }

    /** The cell whose centre is nearest to a point, however far that is. It is -1 if no cell has a place. */
    public int nearest(SpherePoint point) {
        int[] best = {-1};
        double[] least = {Double.POSITIVE_INFINITY};
        for (double reach = 1e-6; least[0] > reach / 4 && reach < 16; reach *= 4) {
            StopSignal.check();
            forEachNear(new SphereCap(point, reach), cell -> {
                double distance = lattice.point(window.cell(cell)).distance(point);
                if (distance < least[0]) {
                    least[0] = distance;
                    best[0] = cell;
                }
            });
        }
        return best[0] < 0 ? -1 : original(best[0]);
    }

    /** The window's cell that lies beside one on the globe, a row or a column of the mesh away, or -1. */
    public int beside(int cell, int down, int across) {
        return own(neighbours(cell).cell(down, across));
    }
}

package io.tilefuse.model.mesh;

import java.util.List;

/**
 * The centres of a cell and of the eight around it. Where there is no neighbour, as past an edge or beside a missing scan
 * line, a point stands in for it that continues the grid.
 */
public final class CellNeighbours {
    /** A neighbour this much further off than the others lies across a gap, as between two orbits. */
    private static final double GAP = 5;

    private static final int MIDDLE = 4;
    private static final int DOWN = 3;

    private final int[] cells = new int[9];
    private final SpherePoint[] points = new SpherePoint[9];

    /** The cell must have a place. */
    public CellNeighbours(MeshLattice lattice, int row, int column) {
        SpherePoint centre = lattice.point(lattice.cellAt(row, column));
        for (int n = 0; n < cells.length; n++) {
            cells[n] = lattice.cellAt(row + n / DOWN - 1, column + n % DOWN - 1);
            points[n] = cells[n] < 0 ? centre : lattice.point(cells[n]);
        }
        dropThoseAcrossGaps();
        continueLine(1, DOWN);
        continueLine(DOWN, 1);
        for (int down = -DOWN; down <= DOWN; down += 2 * DOWN) {
            continueDiagonal(down, -1);
            continueDiagonal(down, 1);
        }
    }

    /** The number of a neighbour in the mesh, or -1 if it has only a stand-in. */
    public int cell(int down, int across) {
        return cells[MIDDLE + DOWN * down + across];
    }

    public SpherePoint point(int down, int across) {
        return points[MIDDLE + DOWN * down + across];
    }

    /** Each lies in the middle of four centres. They go round anticlockwise. */
    public List<SpherePoint> corners() {
        List<SpherePoint> all = List.of(corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1));
        return all.get(2).minus(all.get(0)).cross(all.get(3).minus(all.get(1))).dot(points[MIDDLE]) >= 0
                ? all
                : List.of(all.get(0), all.get(3), all.get(2), all.get(1));
    }

    private SpherePoint corner(int down, int across) {
        return point(0, 0)
                .plus(point(down, across))
                .plus(point(down, 0).plus(point(0, across)))
                .onSurface();
    }

    private double reach(int n) {
        return points[n].distance(points[MIDDLE]);
    }

    private void dropThoseAcrossGaps() {
        for (int step : new int[] {-DOWN, -1, 1, DOWN}) {
            int side = DOWN + 1 - Math.abs(step);
            double others = Math.max(reach(MIDDLE - step), Math.max(reach(MIDDLE - side), reach(MIDDLE + side)));
            if (cells[MIDDLE - step] >= 0 && others > 0 && reach(MIDDLE + step) > GAP * others) {
                for (int n = MIDDLE + step - side; n <= MIDDLE + step + side; n += side) {
                    cells[n] = -1;
                    points[n] = points[MIDDLE];
                }
            }
        }
    }

    /** A cell with no neighbour on either side is taken to be square. A row that lies on a pole ends there. */
    private void continueLine(int step, int side) {
        SpherePoint centre = points[MIDDLE];
        if (cells[MIDDLE - step] < 0 && cells[MIDDLE + step] < 0) {
            SpherePoint beside = points[cells[MIDDLE + side] >= 0 ? MIDDLE + side : MIDDLE - side];
            points[MIDDLE + step] = centre.plus(centre.cross(beside)).onSurface();
            points[MIDDLE - step] = centre.beyond(points[MIDDLE + step]);
        } else if (Math.abs(centre.z()) < 1 || reach(MIDDLE - side) + reach(MIDDLE + side) > 1e-12) {
            for (int away = -step; away <= step; away += 2 * step) {
                if (cells[MIDDLE + away] < 0) {
                    points[MIDDLE + away] = centre.beyond(points[MIDDLE - away]);
                }
            }
        }
    }

    /** It is the point that the neighbour beside it gets as its own stand-in, so that the two cells meet. */
    private void continueDiagonal(int down, int across) {
        int n = MIDDLE + down + across;
        if (cells[n] >= 0) {
            return;
        }
        if (points[MIDDLE + down].equals(points[MIDDLE])) {
            points[n] = points[MIDDLE + across];
        } else if (cells[MIDDLE + across] < 0 && cells[MIDDLE + down] >= 0 && cells[MIDDLE + down - across] >= 0) {
            points[n] = points[MIDDLE + down].beyond(points[MIDDLE + down - across]);
        } else if (cells[MIDDLE + down] < 0 && cells[MIDDLE + across] >= 0 && cells[MIDDLE + across - down] >= 0) {
            points[n] = points[MIDDLE + across].beyond(points[MIDDLE + across - down]);
        } else {
            points[n] = points[MIDDLE + down]
                    .plus(points[MIDDLE + across])
                    .minus(points[MIDDLE])
                    .onSurface();
        }
    }
}

package io.tilefuse.geometry.curvilinear;

import io.tilefuse.model.mesh.CellNeighbours;
import io.tilefuse.model.mesh.MeshOutline;
import io.tilefuse.model.mesh.MeshPlaces;
import io.tilefuse.model.mesh.MeshWindow;
import io.tilefuse.model.mesh.SpherePoint;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Where a point lies among the centres of a curvilinear grid's cells. Those of the cell that holds it and of three neighbours
 * make a quadrilateral, whose bilinear map is inverted. That is done in longitude and latitude, as CDO does it, but near a
 * pole in a plane that touches the globe.
 */
public final class MeshSpot {
    /** The most degrees of longitude that a quadrilateral may span, and not count as near a pole. */
    private static final double WIDEST = 45;

    private static final int MOST_STEPS = 20;

    /** Takes a cell's number in the window, and its weight. */
    public interface WeightVisitor {
        void visit(int cell, double weight);
    }

    private final MeshCells cells;
    private final int cell;
    private final CellNeighbours around;

    // Which way the neighbours lie in the mesh, 1 or -1, and the point's share of the way to them.
    private int down = 1;
    private int across = 1;
    private double downShare;
    private double acrossShare;

    /** @param cell the one that holds the point */
    public MeshSpot(MeshCells cells, int cell, SpherePoint point) {
        this.cells = cells;
        this.cell = cell;
        this.around = cells.neighbours(cell);
        SpherePoint lean = point.minus(around.point(0, 0));
        SpherePoint alongRow = around.point(0, 1).minus(around.point(0, -1));
        SpherePoint alongColumn = around.point(1, 0).minus(around.point(-1, 0));
        SpherePoint up = alongRow.cross(alongColumn);
        int likelyDown = alongRow.cross(lean).dot(up) < 0 ? -1 : 1;
        int likelyAcross = lean.cross(alongColumn).dot(up) < 0 ? -1 : 1;
        double least = Double.POSITIVE_INFINITY;
        for (int quarter = 0; quarter < 4 && least > 1e-12; quarter++) {
            int rows = quarter / 2 == 0 ? likelyDown : -likelyDown;
            int columns = quarter % 2 == 0 ? likelyAcross : -likelyAcross;
            double[] shares = invert(flat(
                    point,
                    around.point(0, 0),
                    around.point(0, columns),
                    around.point(rows, 0),
                    around.point(rows, columns)));
            double outside = Math.max(Math.abs(shares[0] - 0.5), Math.abs(shares[1] - 0.5)) - 0.5;
            if (outside < least) {
                least = outside;
                down = rows;
                across = columns;
                acrossShare = settled(shares[0]);
                downShare = settled(shares[1]);
            }
        }
    }

    /** Rounding must not give a neighbour weight at a cell's very centre, nor take all of the cell's own. */
    private static double settled(double share) {
        return share < 1e-9 ? 0 : Math.min(share, 1 - 1e-9);
    }

    /** The x and y of each corner in turn, in a plane whose origin is the point. */
    private static double[] flat(SpherePoint point, SpherePoint... corners) {
        double[] plane = new double[2 * corners.length];
        double longitude = point.longitude();
        double latitude = point.latitude();
        boolean isPolar = false;
        for (int n = 0; n < corners.length; n++) {
            plane[2 * n] = MeshPlaces.shortWay(corners[n].longitude() - longitude);
            plane[2 * n + 1] = corners[n].latitude() - latitude;
            isPolar |= Math.abs(plane[2 * n]) > WIDEST;
        }
        for (int n = 0; isPolar && n < corners.length; n++) {
            SpherePoint east = SpherePoint.at(longitude + 90, 0);
            plane[2 * n] = corners[n].dot(east) / corners[n].dot(point);
            plane[2 * n + 1] = corners[n].dot(point.cross(east)) / corners[n].dot(point);
        }
        return plane;
    }

    /** The shares that lead to the origin, by Newton's method. They are NaN if the quadrilateral has no area. */
    private static double[] invert(double[] plane) {
        double twistX = plane[0] - plane[2] - plane[4] + plane[6];
        double twistY = plane[1] - plane[3] - plane[5] + plane[7];
        double u = 0.25;
        double v = 0.25;
        for (int step = 0; step < MOST_STEPS; step++) {
            double xPerU = plane[2] - plane[0] + twistX * v;
            double yPerU = plane[3] - plane[1] + twistY * v;
            double xPerV = plane[4] - plane[0] + twistX * u;
            double yPerV = plane[5] - plane[1] + twistY * u;
            double x = plane[0] + xPerU * u + (plane[4] - plane[0]) * v;
            double y = plane[1] + yPerU * u + (plane[5] - plane[1]) * v;
            double determinant = xPerU * yPerV - xPerV * yPerU;
            double du = (x * yPerV - y * xPerV) / determinant;
            double dv = (y * xPerU - x * yPerU) / determinant;
            u -= du;
            v -= dv;
            if (Math.abs(du) + Math.abs(dv) < 1e-10) {
                return new double[] {u, v};
            }
        }
        return new double[] {Double.NaN, Double.NaN};
    }

    /** The window's column and row of the point, with fractions. It lies within its cell. */
    public double[] position() {
        MeshWindow window = cells.window();
        int row = cell / window.columns();
        int column = cell % window.columns();
        double most = 0.499;
        return new double[] {
            column + Math.min(most, acrossShare) * across * heading(column, window.columns(), window::column),
            row + Math.min(most, downShare) * down * heading(row, window.rows(), window::row)
        };
    }

    /** It is -1 where the window runs against the mesh. */
    private static int heading(int own, int count, IntUnaryOperator line) {
        return line.applyAsInt(Math.min(count - 1, own + 1)) < line.applyAsInt(Math.max(0, own - 1)) ? -1 : 1;
    }

    /** The four cells around the point, of which the first holds it. Those that the window lacks are left out. */
    public void bilinear(WeightVisitor visitor) {
        for (int corner = 0; corner < 4; corner++) {
            double weight =
                    (corner / 2 == 0 ? 1 - downShare : downShare) * (corner % 2 == 0 ? 1 - acrossShare : acrossShare);
            int other = corner == 0 ? cell : cells.own(around.cell(corner / 2 * down, corner % 2 * across));
            if (other >= 0 && weight > 0) {
                visitor.visit(other, weight);
            }
        }
    }

    /** The cells within so many rows and columns, weighted by a curve of the distance. Near an edge it is bilinear. */
    public void weighted(DoubleUnaryOperator curve, int radius, WeightVisitor visitor) {
        MeshOutline mesh = cells.window().mesh().outline();
        int side = 2 * radius;
        int[] found = new int[side * side];
        Arrays.setAll(found, n -> {
            int row = cells.window().cell(cell) / mesh.columns() + down * (n / side + 1 - radius);
            int column = cells.window().cell(cell) % mesh.columns() + across * (n % side + 1 - radius);
            return row < 0 || row >= mesh.rows() || column < 0 || column >= mesh.columns()
                    ? -1
                    : cells.own(row * mesh.columns() + column);
        });
        if (around.cell(down, across) < 0 || IntStream.of(found).anyMatch(other -> other < 0)) {
            bilinear(visitor);
            return;
        }
        for (int n = 0; n < found.length; n++) {
            int rows = n / side + 1 - radius;
            int columns = n % side + 1 - radius;
            double weight = curve.applyAsDouble(Math.abs(rows - downShare))
                    * curve.applyAsDouble(Math.abs(columns - acrossShare));
            if (weight != 0) {
                visitor.visit(found[n], weight);
            }
        }
    }
}

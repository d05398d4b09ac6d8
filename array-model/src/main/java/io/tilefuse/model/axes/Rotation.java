package io.tilefuse.model.axes;

import java.io.Serializable;

/**
 * Where a rotated grid lies. The coordinates of its x and y axes are then a column and a row of the file, with the
 * first cell's centre at 0.5, so they follow trims and flips as any others do. A point is at
 * {@code (x + column * xPerColumn + row * xPerRow, y + column * yPerColumn + row * yPerRow)}.
 */
public record Rotation(double x, double xPerColumn, double xPerRow, double y, double yPerColumn, double yPerRow)
        implements Serializable {
    /** The point at a place in the grid. */
    public double[] point(double column, double row) {
        return new double[] {x + column * xPerColumn + row * xPerRow, y + column * yPerColumn + row * yPerRow};
    }

    /** Where a point lies in the grid. */
    public double[] columnAndRow(double pointX, double pointY) {
        double area = xPerColumn * yPerRow - xPerRow * yPerColumn;
        return new double[] {
            ((pointX - x) * yPerRow - (pointY - y) * xPerRow) / area,
            ((pointY - y) * xPerColumn - (pointX - x) * yPerColumn) / area
        };
    }
}

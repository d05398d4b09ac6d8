package io.tilefuse.model.axes;

/**
 * Where a rotated grid lies. The coordinates of its x and y axes are then a column and a row of the file, with the
 * first cell's centre at 0.5, so they follow trims and flips as any others do. A point is at
 * {@code (x + column * xPerColumn + row * xPerRow, y + column * yPerColumn + row * yPerRow)}.
 */
public record Rotation(double x, double xPerColumn, double xPerRow, double y, double yPerColumn, double yPerRow) {}

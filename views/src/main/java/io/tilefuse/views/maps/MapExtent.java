package io.tilefuse.views.maps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.UprightGrid;
import io.tilefuse.binder.warp.UprightGrid.MapBounds;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import java.util.Optional;

/**
 * Where a plane lies in one system, as a regular grid with north up. In the plane's own system those are its cells.
 * Longitudes are those that clients expect, from -180 to 180.
 */
public record MapExtent(
        Crs crs, double west, double north, double cellWidth, double cellHeight, long columns, long rows) {
    private static final double HALF_TURN = Axis.TURN / 2;
    private static final double POLE = Axis.TURN / 4;

    /** Of a cell. */
    private static final double ROUNDING = 1e-3;

    public static MapExtent of(GlobePlane plane, Crs crs) {
        MapGrid grid = new UprightGrid(plane.cells(), Optional.of(crs), Optional.empty(), Optional.empty()).choose();
        MapExtent extent = new MapExtent(
                crs,
                grid.x().start(0),
                grid.y().end(0),
                grid.x().spacing().orElseThrow(),
                -grid.y().spacing().orElseThrow(),
                grid.x().size(),
                grid.y().size());
        if (grid.inDegrees() && (extent.edges().south() >= POLE || extent.north() <= -POLE)) {
            throw ErrorCode.NO_SUCH_COORDINATE.error("the array's latitudes lie beyond a pole");
        }
        return grid.inDegrees() ? extent.aroundGreenwich() : extent;
    }

    /** One that lies across the 180th meridian becomes a whole turn, with its cells' edges where they were. */
    private MapExtent aroundGreenwich() {
        double start = west - Axis.TURN * Math.floor((west + HALF_TURN + cellWidth * (1 - ROUNDING)) / Axis.TURN);
        long count = columns;
        if (start + (double) columns * cellWidth > HALF_TURN + cellWidth * (1 - ROUNDING)) {
            start -= cellWidth * Math.ceil((start + HALF_TURN) / cellWidth - ROUNDING);
            count = (long) Math.ceil((HALF_TURN - start) / cellWidth - ROUNDING);
        }
        return new MapExtent(crs, start, north, cellWidth, cellHeight, count, rows);
    }

    /** The outer edges of the cells, which may lie beyond a pole. */
    public MapBounds edges() {
        return new MapBounds(west, north - (double) rows * cellHeight, west + (double) columns * cellWidth, north);
    }

    /** The same, as far as the system has such coordinates. */
    public MapBounds bounds() {
        MapBounds all = edges();
        return ReferenceSystems.isGeographic(crs)
                ? new MapBounds(
                        Math.max(-HALF_TURN, all.west()),
                        Math.max(-POLE, all.south()),
                        Math.min(HALF_TURN, all.east()),
                        Math.min(POLE, all.north()))
                : all;
    }

    /** Whether one size for both sides puts every cell in its place. */
    public boolean hasSquareCells() {
        return Math.abs(cellWidth - cellHeight) * (double) Math.max(columns, rows) <= 0.01 * cellWidth;
    }

    /** The same box in square cells, none coarser than these. */
    public MapExtent squared() {
        double side = Math.min(cellWidth, cellHeight);
        return new MapExtent(
                crs, west, north, side, side, (long) Math.ceil((double) columns * cellWidth / side - ROUNDING), (long)
                        Math.ceil((double) rows * cellHeight / side - ROUNDING));
    }
}

package io.tilefuse.views.maps;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.RegularNumbers;
import java.util.Arrays;
import java.util.Optional;

/** The grid of web maps. Each pixel shows the cell that holds its centre or, far out, the nearest of an overview. */
public final class WebMercator implements TileGrid {
    public static final int EPSG = 3857;

    /** Of its sphere, in metres. */
    public static final double RADIUS = 6_378_137;

    private static final int DEEPEST = 30;

    private final GlobePlane plane;

    public WebMercator(Plane plane) {
        this.plane = new GlobePlane(plane);
    }

    /** The system of a plane's coordinates, if it lies on the globe. */
    public static Optional<Crs> systemOf(Plane plane) {
        Axis x = plane.axis(plane.x());
        Axis y = plane.axis(plane.y());
        return ReferenceSystems.ofAxes(plane.array().metadata().crs(), x, y)
                .filter(crs -> x.role() == Axis.Role.X
                        && y.role() == Axis.Role.Y
                        && (x.numbers().isPresent() || x.meshLines().isPresent())
                        && (y.numbers().isPresent() || y.meshLines().isPresent()));
    }

    public static boolean isSystemOf(MapGrid grid) {
        return grid.system().filter(crs -> crs.epsg().orElse(0) == EPSG).isPresent();
    }

    @Override
    public int deepestLevel() {
        return DEEPEST;
    }

    @Override
    public boolean has(int level, long column, long row) {
        return level <= DEEPEST && Math.max(column, row) < 1L << level;
    }

    @Override
    public Optional<Footprint> footprint(int level, long column, long row) {
        return plane.under(pixels(level, column, row), true);
    }

    /** A tile's pixels in degrees, in which an array of longitudes and latitudes needs no projecting. */
    public static MapGrid pixels(int level, long column, long row) {
        double degrees = Axis.TURN / SIDE / (1L << level);
        double[] latitudes = new double[SIDE];
        Arrays.setAll(latitudes, line -> {
            double north = Math.toRadians(180 - ((double) row * SIDE + line + 0.5) * degrees);
            return Math.toDegrees(Math.atan(Math.sinh(north)));
        });
        return MapGrid.of(
                new RegularNumbers(((double) column * SIDE + 0.5) * degrees - 180, degrees, SIDE),
                new ListedNumbers(Atom.DOUBLE, latitudes),
                Optional.of(ReferenceSystems.WGS84));
    }
}

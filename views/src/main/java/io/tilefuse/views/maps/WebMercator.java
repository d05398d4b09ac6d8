package io.tilefuse.views.maps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.warp.GridPair;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Lattice;
import io.tilefuse.model.space.Sampling;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/** The grid of web maps. Each pixel shows the cell that holds its centre or, far out, the nearest of an overview. */
public final class WebMercator implements TileGrid {
    private static final int DEEPEST = 30;

    /** Every so many pixels are measured. It shares no factor with a row, so they lie all over the tile. */
    private static final int PROBE_STRIDE = 7;

    private final Plane plane;
    private final MapGrid source;

    public WebMercator(Plane plane) {
        Crs crs = systemOf(plane)
                .orElseThrow(() -> ErrorCode.BAD_CRS
                        .error("Web Mercator needs an array with a CRS, and coordinates on its x and y axes")
                        .advise("Leave out the parameter grid to draw the array as it is."));
        Metadata meaning = plane.array().metadata();
        this.plane = plane;
        this.source = MapGrid.of(plane.axis(plane.x()), plane.axis(plane.y()), meaning.crs(), meaning.rotation());
        // One that cannot be computed is refused before a tile has begun.
        Transform.between(ReferenceSystems.WGS84, crs);
    }

    /** The system of a plane's coordinates, if it lies on the globe. */
    public static Optional<Crs> systemOf(Plane plane) {
        Axis x = plane.axis(plane.x());
        Axis y = plane.axis(plane.y());
        return ReferenceSystems.ofAxes(plane.array().metadata().crs(), x, y)
                .filter(crs -> x.role() == Axis.Role.X
                        && y.role() == Axis.Role.Y
                        && x.numbers().isPresent()
                        && y.numbers().isPresent());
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
        long[][] cells = new GridPair(source, pixels(level, column, row)).cellsUnder();
        BitSet outside = new BitSet();
        for (int n = 0; n < SIDE * SIDE; n++) {
            outside.set(n, cells[0][n] < 0);
        }
        int shown = outside.nextClearBit(0);
        if (shown == SIDE * SIDE) {
            return Optional.empty();
        }
        long step = step(cells, outside);
        return Optional.of(new Footprint(
                plane.sampling(
                        Domain.ofExtents(SIDE, SIDE),
                        snapped(cells[1], shown, step, plane.width()),
                        snapped(cells[0], shown, step, plane.height())),
                outside));
    }

    /** A tile's pixels in degrees, in which an array of longitudes and latitudes needs no projecting. */
    private static MapGrid pixels(int level, long column, long row) {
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

    /** The step of the coarsest overview whose cells are no further apart than most neighbouring pixels are. */
    private static long step(long[][] cells, BitSet outside) {
        long apart = IntStream.of(1, SIDE)
                .mapToLong(next -> {
                    long[] distances = IntStream.iterate(0, n -> n + next < SIDE * SIDE, n -> n + PROBE_STRIDE)
                            .filter(n -> !outside.get(n) && !outside.get(n + next))
                            .mapToLong(n -> Math.max(
                                    Math.abs(cells[0][n + next] - cells[0][n]),
                                    Math.abs(cells[1][n + next] - cells[1][n])))
                            .sorted()
                            .toArray();
                    return distances.length == 0 ? 1 : distances[distances.length / 2];
                })
                .min()
                .orElseThrow();
        long step = 1;
        while (step * Lattice.STEP <= apart) {
            step *= Lattice.STEP;
        }
        return step;
    }

    /** Each offset moved to the nearest multiple of the step. A pixel beside the array reads where one on it does. */
    private static Sampling.Table snapped(long[] offsets, int shown, long step, long extent) {
        long[] multiples = new long[offsets.length];
        Arrays.setAll(
                multiples, n -> Math.min((offsets[offsets[n] < 0 ? shown : n] + step / 2) / step, (extent - 1) / step));
        return new Sampling.Table(multiples, step);
    }
}

package io.tilefuse.views.maps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.warp.GridPair;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Lattice;
import io.tilefuse.model.space.Sampling;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/** A plane that lies on the globe, and so can be drawn on pixels in any reference system. */
public final class GlobePlane {
    /** Every so many pixels are measured, or a few more, so that they lie all over the picture. */
    private static final int PROBE_STRIDE = 7;

    private final Plane plane;
    private final MapGrid cells;

    public GlobePlane(Plane plane) {
        Crs crs = WebMercator.systemOf(plane)
                .orElseThrow(() -> ErrorCode.BAD_CRS
                        .error("Web Mercator needs an array with a CRS, and coordinates on its x and y axes")
                        .advise("Leave out the parameter grid to draw the array as it is."));
        Metadata meaning = plane.array().metadata();
        this.plane = plane;
        this.cells = MapGrid.of(plane.axis(plane.x()), plane.axis(plane.y()), meaning.crs(), meaning.rotation());
        // One that cannot be computed is refused before a picture has begun.
        Transform.between(ReferenceSystems.WGS84, crs);
    }

    public Plane plane() {
        return plane;
    }

    /** Where the plane's cells lie. */
    public MapGrid cells() {
        return cells;
    }

    /**
     * The cell that holds each pixel's centre. Empty if all pixels lie beside the plane.
     *
     * @param coarse whether pixels that are many cells apart take the nearest cell of an overview instead
     */
    public Optional<TileGrid.Footprint> under(MapGrid pixels, boolean coarse) {
        long[][] under = new GridPair(cells, straightened(pixels)).cellsUnder();
        int count = under[0].length;
        BitSet outside = new BitSet();
        for (int n = 0; n < count; n++) {
            outside.set(n, under[0][n] < 0);
        }
        int shown = outside.nextClearBit(0);
        if (shown == count) {
            return Optional.empty();
        }
        int width = (int) pixels.x().size();
        long step = coarse ? step(under, outside, width) : 1;
        return Optional.of(new TileGrid.Footprint(
                plane.sampling(
                        Domain.ofExtents(count / width, width),
                        snapped(under[1], shown, step, plane.width()),
                        snapped(under[0], shown, step, plane.height())),
                outside));
    }

    /** Web Mercator's columns are meridians and its rows parallels, so each needs projecting only once. */
    private MapGrid straightened(MapGrid pixels) {
        if (!WebMercator.isSystemOf(pixels) || WebMercator.isSystemOf(cells)) {
            return pixels;
        }
        double[] longitudes = new double[(int) pixels.x().size()];
        double[] latitudes = new double[(int) pixels.y().size()];
        Arrays.setAll(longitudes, n -> Math.toDegrees(pixels.x().get(n) / WebMercator.RADIUS));
        Arrays.setAll(
                latitudes, n -> Math.toDegrees(Math.atan(Math.sinh(pixels.y().get(n) / WebMercator.RADIUS))));
        return MapGrid.of(
                new ListedNumbers(Atom.DOUBLE, longitudes),
                new ListedNumbers(Atom.DOUBLE, latitudes),
                Optional.of(ReferenceSystems.WGS84));
    }

    /** The step of the coarsest overview whose cells are no further apart than most neighbouring pixels are. */
    private static long step(long[][] cells, BitSet outside, int width) {
        int stride = PROBE_STRIDE + (width % PROBE_STRIDE == 0 ? 4 : 0);
        long apart = IntStream.of(1, width)
                .mapToLong(next -> {
                    long[] distances = IntStream.iterate(0, n -> n + next < cells[0].length, n -> n + stride)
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

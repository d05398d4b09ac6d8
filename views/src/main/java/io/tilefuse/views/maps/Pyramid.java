package io.tilefuse.views.maps;

import io.tilefuse.formats.picture.ColourRange;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import java.util.BitSet;
import java.util.Optional;

/**
 * The array's own grid. Each level above the deepest leaves out every second row and column of the one below.
 *
 * @param isStretched whether an axis loses no more once it fits one tile, so that a thin array keeps its breadth
 */
public record Pyramid(Plane plane, boolean isStretched) implements TileGrid {
    /** A plane that is over so many times as long as it is broad would be a mere line on a screen. */
    private static final int THIN = 8;

    /** The grid that shows a plane best. */
    public static Pyramid suiting(Plane plane) {
        long longer = Math.max(plane.width(), plane.height());
        return new Pyramid(plane, (double) longer / Math.min(plane.width(), plane.height()) > THIN);
    }

    @Override
    public int deepestLevel() {
        return ColourRange.halvings(plane.width(), plane.height());
    }

    @Override
    public boolean has(int level, long column, long row) {
        return level <= deepestLevel()
                && column <= (pixels(plane.width(), level) - 1) / SIDE
                && row <= (pixels(plane.height(), level) - 1) / SIDE;
    }

    @Override
    public Optional<Footprint> footprint(int level, long column, long row) {
        long width = pixels(plane.width(), level);
        long height = pixels(plane.height(), level);
        Sampling sampling = plane.sampling(
                Domain.ofExtents(Math.min(SIDE, height - row * SIDE), Math.min(SIDE, width - column * SIDE)),
                stride(
                        1,
                        step(plane.width(), level),
                        column * SIDE,
                        width,
                        plane.orientation().flipsX()),
                stride(
                        0,
                        step(plane.height(), level),
                        row * SIDE,
                        height,
                        plane.orientation().flipsY()));
        return Optional.of(new Footprint(sampling, new BitSet()));
    }

    private static Sampling.Stride stride(int axis, long step, long pixel, long pixels, boolean flipped) {
        return flipped
                ? new Sampling.Stride(axis, (pixels - 1 - pixel) * step, -step)
                : new Sampling.Stride(axis, pixel * step, step);
    }

    private long step(long cells, int level) {
        int halvings = deepestLevel() - level;
        return 1L << (isStretched ? Math.min(halvings, ColourRange.halvings(cells, 1)) : halvings);
    }

    private long pixels(long cells, int level) {
        return (cells - 1) / step(cells, level) + 1;
    }
}

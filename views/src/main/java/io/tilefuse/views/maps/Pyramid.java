package io.tilefuse.views.maps;

import io.tilefuse.formats.picture.ColourRange;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import java.util.BitSet;
import java.util.Optional;

/** The array's own grid. Each level above the deepest leaves out every second row and column of the one below. */
public record Pyramid(Plane plane) implements TileGrid {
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
                stride(1, level, column * SIDE, width, plane.orientation().flipsX()),
                stride(0, level, row * SIDE, height, plane.orientation().flipsY()));
        return Optional.of(new Footprint(sampling, new BitSet()));
    }

    private Sampling.Stride stride(int axis, int level, long pixel, long pixels, boolean flipped) {
        long step = step(level);
        return flipped
                ? new Sampling.Stride(axis, (pixels - 1 - pixel) * step, -step)
                : new Sampling.Stride(axis, pixel * step, step);
    }

    private long step(int level) {
        return 1L << (deepestLevel() - level);
    }

    private long pixels(long cells, int level) {
        return (cells - 1) / step(level) + 1;
    }
}

package io.tilefuse.storage.tiling;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.space.Lattice;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which arrays have overviews, and how those are tiled.
 *
 * <p>Each overview has a 64th of the cells of the one below, so all together add 1.6% to what is written. A map's levels
 * between two of them take every second or fourth cell of the finer one, which is a few tiles to read.
 */
public final class OverviewPolicy {
    /** A map that reads no more than this is quick as it is. */
    private static final long LEAST_BYTES = 32 << 20;

    private static final long LEAST_SIDE = 512;

    /** Only past this length does a map with tiles of 256 pixels have a level that takes every eighth cell. */
    private static final long LONG_SIDE = 128L * Lattice.STEP;

    /** An update rewrites a tile of each overview, so these are smaller than the default. */
    private static final double TILE_BYTES = 256 << 10;

    private OverviewPolicy() {}

    /** The lattice for an array that has at most so many bytes of cells, if it should have an overview. */
    public static Optional<Lattice> latticeOf(TiledArray array, Optional<Metadata> meaning, long cellBytes) {
        Domain domain = array.domain();
        List<Integer> axes = drawnAxes(domain, meaning);
        double mapBytes = array.cellType().bytes();
        for (int axis = 0; axis < domain.dimension(); axis++) {
            // A map of one slice reads whole tiles.
            mapBytes *= axes.contains(axis)
                    ? domain.extent(axis)
                    : Math.min(domain.extent(axis), array.grid().unit().extent(axis));
        }
        return axes.size() == 2 && Math.min(mapBytes, (double) cellBytes) > LEAST_BYTES
                ? ifLong(new Lattice(domain, axes))
                : Optional.empty();
    }

    /** The lattice for an overview's own overview, if it should have one. */
    public static Optional<Lattice> after(Lattice finer) {
        return ifLong(new Lattice(finer.image(), finer.axes()));
    }

    private static Optional<Lattice> ifLong(Lattice lattice) {
        return Optional.of(lattice)
                .filter(whole ->
                        whole.axes().stream().anyMatch(axis -> whole.domain().extent(axis) > LONG_SIDE));
    }

    /** The x and y axes if both are known. Else the last two that are long, and not of times, whose start may move daily. */
    private static List<Integer> drawnAxes(Domain domain, Optional<Metadata> meaning) {
        List<Integer> known = meaning.stream()
                .flatMap(axes -> Stream.of(Axis.Role.X, Axis.Role.Y)
                        .flatMap(role -> axes.axisWith(role).stream().boxed()))
                .toList();
        List<Integer> fit = IntStream.range(0, domain.dimension())
                .filter(axis -> domain.extent(axis) >= LEAST_SIDE
                        && (known.size() < 2 || known.contains(axis))
                        && meaning.flatMap(axes -> axes.axes().get(axis).times())
                                .isEmpty())
                .boxed()
                .toList();
        return fit.subList(Math.max(0, fit.size() - 2), fit.size());
    }

    /** Tiles as deep as the array's own along the other axes, so that one of those feeds few of these, and square. */
    public static Grid gridOf(TiledArray array, Lattice lattice) {
        long[] extents = array.grid().unit().extents();
        lattice.axes().forEach(axis -> extents[axis] = 1);
        double area = TILE_BYTES
                / array.cellType().bytes()
                / (double) Domain.ofExtents(extents).cells();
        long side = Long.highestOneBit(Math.max(1, (long) Math.sqrt(area)));
        Domain unit = array.grid().unit();
        for (int axis : lattice.axes()) {
            unit = unit.with(axis, lattice.image().lo(axis), lattice.image().lo(axis) + side - 1);
        }
        return new Grid(unit);
    }
}

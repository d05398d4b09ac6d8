package io.tilefuse.storage.tiling;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Tiling;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Tiles of a given size in given proportions, from the corner of the domain. */
final class AlignedTiling {
    /** Proportions that nearly fill the tile size are taken as the tile itself. */
    private static final double NEARLY_FULL = 0.9;

    private AlignedTiling() {}

    static Patch cut(Tiling.Aligned tiling, int cellBytes, Domain domain) {
        List<Interval> proportions = tiling.proportions();
        long size = tiling.size();
        long cells = Tilings.cellsIn(size, cellBytes);
        if (!proportions.stream().allMatch(Interval::isBounded)) {
            return Patch.fromCorner(domain, alongOpenAxes(proportions, cells, domain));
        }
        long[] extents = Domain.of(proportions).extents();
        double bytes = volume(extents) * cellBytes;
        if (bytes <= NEARLY_FULL * (double) size || bytes >= (double) size) {
            // In single precision, as rasdaman does it, so that the same clause gives the same tiles.
            float factor = (float) Math.pow((double) cells / volume(extents), 1.0 / extents.length);
            if (factor != 1) {
                Arrays.setAll(extents, axis -> Math.max(1, (long) ((float) extents[axis] * factor)));
            }
        }
        return Patch.fromCorner(domain, extents);
    }

    /** Open axes take all that fits, from the last to the first, and then the others take what they ask for. */
    private static long[] alongOpenAxes(List<Interval> proportions, long cells, Domain domain) {
        long[] extents = new long[proportions.size()];
        long room = cells;
        for (boolean open : new boolean[] {true, false}) {
            for (int axis = extents.length - 1; axis >= 0; axis--) {
                Interval asked = proportions.get(axis);
                if (asked.isBounded() != open) {
                    extents[axis] = Math.min(
                            room,
                            open
                                    ? domain.extent(axis)
                                    : Domain.of(List.of(asked)).cells());
                    room /= extents[axis];
                }
            }
        }
        return extents;
    }

    /** Tiles of at most so many cells, in the proportions of the piece. */
    static Patch inOwnShape(Domain piece, long cells) {
        long[] extents = piece.extents();
        List<Integer> shortestFirst = IntStream.range(0, extents.length)
                .boxed()
                .sorted(Comparator.comparingLong(piece::extent))
                .toList();
        long room = cells;
        for (int n = 0; n < extents.length; n++) {
            // An axis cannot shrink below one cell, so the longer ones must make up for it.
            double rest = volume(
                    piece.select(shortestFirst.subList(n, extents.length)).extents());
            double factor = Math.min(1, Math.pow((double) room / rest, 1.0 / (extents.length - n)));
            int axis = shortestFirst.get(n);
            extents[axis] = Math.max(1, Math.min(room, (long) ((double) extents[axis] * factor + 1e-6)));
            room /= extents[axis];
        }
        return Patch.fromCorner(piece, extents);
    }

    private static double volume(long[] extents) {
        return Arrays.stream(extents).asDoubleStream().reduce(1, (a, b) -> a * b);
    }
}

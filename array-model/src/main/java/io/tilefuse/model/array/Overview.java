package io.tilefuse.model.array;

import io.tilefuse.model.space.Lattice;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A copy of the cells on a lattice, holes included, which is far less to read than the tiles that they lie in. */
public record Overview(Lattice lattice, TiledArray cells) {
    /** The overview of an array, the overview of that, and so on. */
    public static List<Overview> allOf(TiledArray array) {
        return Stream.iterate(
                        array.overview(),
                        Optional::isPresent,
                        finer -> finer.orElseThrow().cells.overview())
                .flatMap(Optional::stream)
                .toList();
    }

    /** How many cells of the array lie between those of its {@code n}th overview, counted from 0. */
    public static long step(int n) {
        return LongStream.rangeClosed(0, n).reduce(1, (step, level) -> step * Lattice.STEP);
    }
}

package io.tilefuse.model.remap;

import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.function.Supplier;

/** Works out the taps of a {@link Remapping}, for any box of its target. Any number of threads may use it at once. */
public interface Remapper {
    /** A box of the source, and the way to those taps of a box of the target that lie in it. */
    record SourcePart(Domain cells, Supplier<TapTable> taps) {}

    /** A box of the source that holds all taps of a box of the target. It costs little, and may be too large. */
    Domain span(Domain box);

    /** About how many cells of the source lie under one of the target. */
    double density();

    /** Disjoint parts that have all the box's taps. None has many more cells than the given number. */
    List<SourcePart> parts(Domain box, long cells);
}

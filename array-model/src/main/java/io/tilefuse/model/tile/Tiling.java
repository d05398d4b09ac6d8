package io.tilefuse.model.tile;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** A {@code tiling} clause as it was written. Sizes are in bytes. */
public sealed interface Tiling {
    /** The tile size of a clause that names none. */
    long DEFAULT_SIZE = 4 << 20;

    /** No clause: the store's own grid. */
    record Default() implements Tiling {}

    /** Tiles in the proportions given, where an open interval asks for as much of its axis as fits. */
    record Aligned(List<Interval> proportions, long size) implements Tiling {}

    /** Exactly this tile, repeated from its own place. */
    record Regular(Domain tile, long size) implements Tiling {}

    /** Cuts at the listed coordinates of each axis. An empty list, written {@code [*]}, leaves the axis whole. */
    record Directional(List<List<Long>> cuts, boolean subtiling, long size) implements Tiling {}

    /** Cuts at the borders of areas that queries will ask for. */
    record Interest(List<Domain> areas, SizeRule rule, long size) implements Tiling {}

    /** Finds areas of interest among areas that queries have asked for. */
    record Statistic(List<Domain> areas, OptionalLong borderThreshold, OptionalDouble interestThreshold, long size)
            implements Tiling {}

    /** What {@link Interest} does about tiles that come out too large or too small. */
    enum SizeRule {
        NO_LIMIT,
        REGROUP,
        SUBTILING,
        REGROUP_AND_SUBTILING
    }
}

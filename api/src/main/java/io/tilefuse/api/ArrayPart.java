package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import java.util.List;

/** What a client that reads lazily wants of a {@code select}'s arrays: first their outlines, and then windows of them. */
@Internal
public sealed interface ArrayPart {
    /** Each array's axes, attributes and version, in place of its cells. Any other result is given as it is. */
    record Outlines() implements ArrayPart {}

    /**
     * Some cells of one band.
     *
     * @param version from the array's outline. It says which of the query's arrays is meant, and of which data
     */
    record Window(String version, int band, List<AxisOffsets> axes) implements ArrayPart {}

    /** Places along one axis, counted from 0. */
    sealed interface AxisOffsets {
        long count();

        long greatest();
    }

    /** Offsets at equal distances. */
    record SpacedOffsets(long first, long step, long count) implements AxisOffsets {
        @Override
        public long greatest() {
            return first + (count - 1) * step;
        }
    }

    /** Any offsets, in any order. */
    record ListedOffsets(List<Long> offsets) implements AxisOffsets {
        @Override
        public long count() {
            return offsets.size();
        }

        @Override
        public long greatest() {
            return offsets.stream().mapToLong(Long::longValue).max().orElseThrow();
        }
    }
}

package io.tilefuse.storage.maintenance;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.storage.tiles.PlacedTile;

/** A hash of cells and their places that does not depend on how they are tiled, or in which order the tiles come. */
final class CellHash {
    private static final long GOLDEN = 0x9e3779b97f4a7c15L;

    private long sum;

    void add(PlacedTile patch) {
        Domain box = patch.box();
        for (int cell = 0; cell < patch.cells().cells(); cell++) {
            long hash = 0;
            long rest = cell;
            for (int axis = box.dimension() - 1; axis >= 0; axis--) {
                hash = mix(hash, box.lo(axis) + rest % box.extent(axis));
                rest /= box.extent(axis);
            }
            for (Channel channel : patch.cells().channels()) {
                hash = mix(hash, 1);
                sum += channel.has(cell) ? mix(hash, channel.get(cell)) : 0;
            }
        }
    }

    long value() {
        return sum;
    }

    private static long mix(long hash, long value) {
        long product = (hash + value + GOLDEN) * GOLDEN;
        return product ^ (product >>> 29);
    }
}

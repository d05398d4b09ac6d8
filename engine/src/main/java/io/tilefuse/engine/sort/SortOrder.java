package io.tilefuse.engine.sort;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.function.Supplier;

/** The order in which {@code sort} takes its slices. */
public final class SortOrder {
    private static final int LEAST_BATCH = 256;
    private static final int MOST_BATCH = 1 << 30;

    private SortOrder() {}

    /** The memory that sorting so many keys takes, of the most that it may. */
    public static long bytes(long count, long memoryBytes) {
        return Math.min(count, memoryBytes / RankBatch.BYTES_PER_KEY) * RankBatch.BYTES_PER_KEY;
    }

    /**
     * The {@code int64} array over {@code [0:count-1]} of the keys' offsets in sorted order. In both directions equal
     * keys keep their order, -0 equals 0, and NaN comes last.
     *
     * @param keys exactly {@code count} cells of one channel, and at least one
     * @param spools where keys that do not fit in memory go; the result may lie in the last spool taken, so the caller
     *     closes them all when it has no more use for the result
     * @param memoryBytes the most that the sort holds, not counting the spools' own pages
     */
    public static TiledArray of(
            Atom keyType, long count, CellSource keys, boolean descending, Supplier<Spool> spools, long memoryBytes) {
        Domain domain = Domain.ofExtents(count);
        Ranks ranks = new Ranks(keyType, keys, descending);
        long room = Math.max(LEAST_BATCH, Math.min(MOST_BATCH, memoryBytes / RankBatch.BYTES_PER_KEY));
        if (count <= room) {
            RankBatch batch = new RankBatch((int) count);
            batch.sortNext(ranks, (int) count);
            Channel offsets = new Channel(Atom.INT64, batch.intoOffsets(), null);
            return new MemoryArray(Atom.INT64, domain, new Tile(domain, List.of(offsets)));
        }
        ExternalSort runs = ExternalSort.sorting(ranks, count, (int) room, spools.get());
        return RawCells.over(runs.mergeToOffsets(spools, memoryBytes), Atom.INT64, domain);
    }
}

package io.tilefuse.storage.snapshot;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tilefuse.model.StopSignal;

/** How many cells of each channel are not holes. That takes a whole tile index, so it is kept for recent versions. */
public final class ChannelCounts {
    private static final int MOST_COUNTS = 1 << 16;

    /** By the id of the index's root page, which no other version of the tiles has. */
    private final Cache<Long, long[]> known = Caffeine.newBuilder()
            .maximumWeight(MOST_COUNTS)
            .weigher((Long root, long[] counts) -> counts.length)
            .executor(Runnable::run)
            .build();

    long of(ArrayVersion array, int channel) {
        if (array.tileCount() == 0) {
            return 0;
        }
        long root = array.entry().tiles().page();
        long[] counts = known.getIfPresent(root);
        if (counts == null) {
            counts = count(array);
            known.put(root, counts);
        }
        return counts[channel];
    }

    private static long[] count(ArrayVersion array) {
        long[] counts = new long[array.cellType().channels().size()];
        array.index().walk(page -> StopSignal.check(), tile -> {
            for (int channel = 0; channel < counts.length; channel++) {
                counts[channel] += tile.summaries().get(channel).count();
            }
        });
        return counts;
    }
}

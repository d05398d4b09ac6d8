package io.tilefuse.views;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.picture.ColourRange;
import io.tilefuse.views.maps.Plane;
import io.tilefuse.views.maps.Pyramid;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The range of values that a map is coloured by, if none is given. All its tiles need the same, so it is kept. A
 * link's is found anew, since only reading checks its files and the reader's right to them.
 */
final class ColourRanges {
    private static final int MOST_CHARACTERS = 1 << 21;

    private final AsyncCache<String, ColourRange> known = Caffeine.newBuilder()
            .maximumWeight(MOST_CHARACTERS)
            .<String, ColourRange>weigher((key, range) -> key.length())
            .buildAsync();

    /** The natural range of the cell type, or else that of the cells on level 0. */
    ColourRange of(ArrayView view, Plane plane) {
        return ColourRange.natural(view.outline().cellType()).orElseGet(() -> fitted(view, plane));
    }

    /** That of the cells on level 0, whatever their type. */
    @SuppressWarnings("ReferenceEquality")
    ColourRange fitted(ArrayView view, Plane plane) {
        Optional<ColourRange> range = Optional.empty();
        String cells = view.validator() + plane.slice();
        while (range.isEmpty()) {
            CompletableFuture<ColourRange> own = new CompletableFuture<>();
            CompletableFuture<ColourRange> found = known.get(cells, (absent, executor) -> own);
            if (found == own) {
                try {
                    own.complete(ColourRange.of(view.sample(Pyramid.suiting(plane)
                            .footprint(0, 0, 0)
                            .orElseThrow()
                            .sampling())));
                } finally {
                    own.cancel(false); // If this request failed, one that waits takes over.
                }
            }
            range = view.await(found);
        }
        return range.get();
    }
}

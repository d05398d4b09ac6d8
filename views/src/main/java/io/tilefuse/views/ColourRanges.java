package io.tilefuse.views;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.picture.ColourRange;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.views.maps.Plane;
import io.tilefuse.views.maps.Pyramid;
import java.util.List;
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
    ColourRange fitted(ArrayView view, Plane plane) {
        return kept(view, view.validator(), List.of(plane));
    }

    /** As {@link #of}, for several slices together. A link's is kept too, so the caller must read some of its cells. */
    ColourRange ofAll(ArrayView view, List<Plane> slices) {
        return ColourRange.natural(view.outline().cellType()).orElseGet(() -> kept(view, view.version(), slices));
    }

    @SuppressWarnings("ReferenceEquality")
    private ColourRange kept(ArrayView view, String version, List<Plane> slices) {
        String cells = version + slices.stream().map(Plane::slice).toList();
        Optional<ColourRange> range = Optional.empty();
        while (range.isEmpty()) {
            CompletableFuture<ColourRange> own = new CompletableFuture<>();
            CompletableFuture<ColourRange> found = known.get(cells, (absent, executor) -> own);
            if (found == own) {
                try {
                    own.complete(measure(view, slices));
                } finally {
                    own.cancel(false); // If this request failed, one that waits takes over.
                }
            }
            range = view.await(found);
        }
        return range.get();
    }

    private static ColourRange measure(ArrayView view, List<Plane> slices) {
        List<Tile> samples = slices.stream()
                .map(plane -> view.sample(
                        Pyramid.suiting(plane).footprint(0, 0, 0).orElseThrow().sampling()))
                .toList();
        return ColourRange.of(new Tile(
                samples.get(0).shape(),
                samples.stream().flatMap(sample -> sample.channels().stream()).toList()));
    }
}

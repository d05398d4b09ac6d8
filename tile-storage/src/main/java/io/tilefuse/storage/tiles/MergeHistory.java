package io.tilefuse.storage.tiles;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tilefuse.model.array.CellOrigin;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * Remembers which thin tiles a merged tile was made of, so that what was computed from them still counts. It knows
 * only of this process's recent merges. Any other tile is its own origin. Thread-safe.
 */
public final class MergeHistory {
    private static final long MOST_ORIGINS = 1 << 16;

    private final Cache<CellOrigin, List<CellOrigin>> parts = Caffeine.newBuilder()
            .maximumWeight(MOST_ORIGINS)
            .weigher((CellOrigin merged, List<CellOrigin> origins) -> origins.size())
            .executor(Runnable::run)
            .build();

    /** The merged tile has all the cells of the parts, and no others. */
    public void note(StoredTile merged, List<StoredTile> thin) {
        parts.put(originOf(merged), origins(thin, merged.box()));
    }

    /** The origins of what some tiles hold in a region, by id. */
    public List<CellOrigin> origins(List<StoredTile> tiles, Domain region) {
        List<CellOrigin> origins = new ArrayList<>();
        for (StoredTile tile : tiles) {
            CellOrigin own = originOf(tile);
            for (CellOrigin origin : Objects.requireNonNullElse(parts.getIfPresent(own), List.of(own))) {
                if (origin.box().intersects(region)) {
                    origins.add(origin);
                }
            }
        }
        origins.sort(Comparator.comparing(CellOrigin::content));
        return origins;
    }

    /** Tiles never change, and their ids are never given out again, not even after a rollback. */
    private static CellOrigin originOf(StoredTile tile) {
        return new CellOrigin(Long.toString(tile.id()), tile.box());
    }
}

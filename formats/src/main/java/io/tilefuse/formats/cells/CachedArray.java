package io.tilefuse.formats.cells;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tile.TiledArray;
import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the tiles that were loaded last, for a query whose slabs cut across a file's chunks. */
public final class CachedArray extends DerivedArray {
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 16;

    public CachedArray(TiledArray source) {
        super(source, source.cellType(), source.hasHoles(), new Cache()::load);
    }

    private static final class Cache {
        // Soft, because no query is charged for this memory.
        private final Map<Domain, SoftReference<Tile>> tiles = new LinkedHashMap<>(16, 0.75f, true);

        Tile load(TileRef source) {
            Tile tile = find(source.box());
            if (tile == null) {
                tile = source.load();
                keep(source.box(), tile);
            }
            return tile;
        }

        private synchronized @Nullable Tile find(Domain box) {
            SoftReference<Tile> kept = tiles.get(box);
            return kept == null ? null : kept.get();
        }

        private synchronized void keep(Domain box, Tile tile) {
            tiles.put(box, new SoftReference<>(tile));
            while (tiles.size() > Math.max(1, MOST_BYTES / Math.max(tile.bytes(), 1024))) {
                tiles.remove(tiles.keySet().iterator().next());
            }
        }
    }
}

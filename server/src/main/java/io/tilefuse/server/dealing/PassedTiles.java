package io.tilefuse.server.dealing;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Optional;

/**
 * Holds tiles briefly for those viewers of the same view who ask a moment after the others. This is the only place where
 * the server keeps what a browser has computed, and nothing but that view's connections reads it. Thread-safe.
 */
final class PassedTiles {
    private static final int MOST_BYTES = 32 << 20;
    private static final int BYTES_OF_AN_ENTRY = 256;
    private static final Duration LIFE = Duration.ofSeconds(30);

    private record TileInView(String view, TileKey key) {}

    private final Cache<TileInView, FinishedTile> tiles = Caffeine.newBuilder()
            .maximumWeight(MOST_BYTES)
            .<TileInView, FinishedTile>weigher((key, tile) -> BYTES_OF_AN_ENTRY + tile.bytes().length)
            .expireAfterWrite(LIFE)
            .executor(Runnable::run)
            .build();

    Optional<FinishedTile> find(String view, TileKey key) {
        return Optional.ofNullable(tiles.getIfPresent(new TileInView(view, key)));
    }

    void keep(String view, TileKey key, FinishedTile tile) {
        tiles.put(new TileInView(view, key), tile);
    }

    void dropThoseOf(Device maker) {
        tiles.asMap().values().removeIf(tile -> tile.maker() == maker.number());
    }
}

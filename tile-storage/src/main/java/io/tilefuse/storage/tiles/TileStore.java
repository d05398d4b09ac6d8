package io.tilefuse.storage.tiles;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.Staging;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The BLOBs of all tiles, behind a bounded cache of decoded ones. Thread-safe. */
public final class TileStore {
    private final BaseDatabase database;
    private final long cacheBytes;
    private final Cache<Long, Tile> cache;
    private final MergeHistory merges = new MergeHistory();
    private final LongAdder fetched = new LongAdder();

    /** Reads under way. Loading inside the cache would hold a lock that other tiles share. */
    private final Map<Long, CompletableFuture<Tile>> reads = new ConcurrentHashMap<>();

    public TileStore(BaseDatabase database, long cacheBytes) {
        this.database = database;
        this.cacheBytes = cacheBytes;
        cache = Caffeine.newBuilder()
                .maximumWeight(cacheBytes)
                .weigher((Long id, Tile tile) -> HeapFootprint.of(tile))
                .executor(Runnable::run)
                .build();
    }

    /** Stores a tile and returns the length of its BLOB. */
    long write(int store, long id, Tile tile, Layout.Compression compression, Staging staging) {
        BlockWriter blocks = TileFormat.write(id, tile, compression);
        staging.writeTile(store, id, blocks.stream(), blocks.length());
        // What is written is often read next, but a large load would only push out its own tiles, and everyone's.
        if (staging.countCells(tile.bytes()) <= cacheBytes / 2) {
            cache.put(id, tile);
        }
        return blocks.length();
    }

    Tile load(StoredTile tile) {
        Tile cached = cache.getIfPresent(tile.id());
        if (cached != null) {
            return cached;
        }
        CompletableFuture<Tile> mine = new CompletableFuture<>();
        CompletableFuture<Tile> theirs = reads.putIfAbsent(tile.id(), mine);
        if (theirs != null) {
            // If that read fails, this thread tries for itself and so gets an error of its own.
            Tile shared = theirs.exceptionally(failure -> null).join();
            return shared != null ? shared : load(tile);
        }
        try {
            Tile loaded = loadAlone(tile);
            mine.complete(loaded);
            return loaded;
        } finally {
            reads.remove(tile.id());
            mine.cancel(false);
        }
    }

    private Tile loadAlone(StoredTile tile) {
        Tile loaded = cache.policy().getIfPresentQuietly(tile.id()); // a read may have ended since the miss
        if (loaded == null) {
            loaded = tile.isConstant() ? fill(tile) : read(tile, new ChannelPool(), channel -> true);
            cache.put(tile.id(), loaded);
        }
        return loaded;
    }

    /** As {@link TileRef#borrow}. */
    Tile borrow(StoredTile tile, ChannelPool pool, IntPredicate wanted) {
        return tile.isCached() ? load(tile) : read(tile, pool, wanted);
    }

    private Tile read(StoredTile tile, ChannelPool pool, IntPredicate wanted) {
        fetched.increment();
        return database.readTile(
                tile.store(),
                tile.id(),
                tile::toString,
                bytes -> TileFormat.read(
                        bytes, tile.id(), tile.box(), tile.source().channels(), pool, wanted));
    }

    private static Tile fill(StoredTile tile) {
        List<Atom> types = tile.source().channels();
        int cells = (int) tile.box().cells();
        return new Tile(
                tile.box(),
                IntStream.range(0, types.size())
                        .mapToObj(n -> Channel.filled(
                                types.get(n), cells, tile.summaries().get(n).min()))
                        .toList());
    }

    /** How many tiles have been read from the base DBMS. */
    public long tilesRead() {
        return fetched.sum();
    }

    public MergeHistory merges() {
        return merges;
    }

    boolean isCached(long id) {
        return cache.asMap().containsKey(id);
    }

    /** Frees the memory of a tile that has been deleted. */
    public void forget(long id) {
        cache.invalidate(id);
    }
}

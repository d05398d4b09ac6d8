package io.tilefuse.engine;

import io.tilefuse.model.PublicApi;

/** How much of the machine a {@link Database} uses. Immutable: each {@code with} method gives a changed copy. */
@PublicApi
public final class Settings {
    private static final long MOST_QUERY_BYTES = 512 << 20;

    private final int threads;
    private final long cacheBytes;
    private final long queryBytes;

    private Settings(int threads, long cacheBytes, long queryBytes) {
        if (threads < 1 || cacheBytes < 0 || queryBytes < 1) {
            throw new IllegalArgumentException("a database needs a thread, and memory for its queries");
        }
        this.threads = threads;
        this.cacheBytes = cacheBytes;
        this.queryBytes = queryBytes;
    }

    /** All processors, a third of the heap for the tile cache, and an eighth, up to 512 MB, for each query. */
    public static Settings defaults() {
        long heap = Runtime.getRuntime().maxMemory();
        return new Settings(Runtime.getRuntime().availableProcessors(), heap / 3, Math.min(MOST_QUERY_BYTES, heap / 8));
    }

    /** How many threads work on one query. */
    public Settings withThreads(int count) {
        return new Settings(count, cacheBytes, queryBytes);
    }

    /** The size of the cache of decoded tiles. */
    public Settings withCacheBytes(long bytes) {
        return new Settings(threads, bytes, queryBytes);
    }

    /** How much of its intermediate results a query keeps in memory. The rest goes to temporary files. */
    public Settings withQueryBytes(long bytes) {
        return new Settings(threads, cacheBytes, bytes);
    }

    public int threads() {
        return threads;
    }

    public long cacheBytes() {
        return cacheBytes;
    }

    public long queryBytes() {
        return queryBytes;
    }
}

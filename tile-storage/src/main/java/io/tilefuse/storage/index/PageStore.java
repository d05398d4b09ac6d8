package io.tilefuse.storage.index;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tilefuse.storage.entry.LeafFormat;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;

/** The pages of all trees, behind a bounded cache. A page never changes, so every version that has it shares it. */
public final class PageStore {
    /** An estimate of what a page takes in memory: the objects of each entry, and its numbers at their full width. */
    private static final int ENTRY_BYTES = 200;

    private static final int BYTES_PER_STORED_BYTE = 4;

    private record Cached(Page page, int bytes) {
        static Cached of(Page page, byte[] stored) {
            return new Cached(page, ENTRY_BYTES * page.entries().size() + BYTES_PER_STORED_BYTE * stored.length);
        }
    }

    private final BaseDatabase database;
    private final Cache<Long, Cached> cache;

    public PageStore(BaseDatabase database, long cacheBytes) {
        this.database = database;
        cache = Caffeine.newBuilder()
                .maximumWeight(cacheBytes)
                .weigher((Long id, Cached cached) -> cached.bytes())
                .executor(Runnable::run)
                .build();
    }

    Page read(long id, LeafFormat<?> format) {
        Cached cached = cache.getIfPresent(id);
        if (cached == null) {
            byte[] stored = database.readPage(id);
            cached = Cached.of(Page.read(RecordReader.open(stored, () -> "index page " + id), format), stored);
            cache.put(id, cached);
        }
        return cached.page();
    }

    ChildPage write(Page page, LeafFormat<?> format, Staging staging) {
        RecordWriter out = new RecordWriter();
        page.write(out, format);
        byte[] stored = out.seal();
        long id = staging.newId();
        staging.writePage(id, stored);
        cache.put(id, Cached.of(page, stored));
        return page.asChild(id);
    }

    /** Frees the memory of a page that has been deleted. */
    public void forget(long id) {
        cache.invalidate(id);
    }
}

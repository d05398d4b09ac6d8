package io.tilefuse.formats.cells;

import java.lang.ref.SoftReference;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The values that were asked for last: at least one, and else as many as fit a small share of the heap. They are held
 * softly, because no query is charged for them.
 */
public final class RecentValues<K, V> {
    public static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 16;
    private static final int ENTRY_BYTES = 1024;

    private record Kept<V>(SoftReference<V> value, long bytes) {}

    private final ToLongFunction<V> size;
    private final Map<K, Kept<V>> values = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    public RecentValues(ToLongFunction<V> size) {
        this.size = size;
    }

    /** Threads may race to make a value. They make equal ones. */
    public V get(K key, Supplier<V> maker) {
        V value = find(key);
        if (value == null) {
            value = maker.get();
            keep(key, new Kept<>(new SoftReference<>(value), ENTRY_BYTES + size.applyAsLong(value)));
        }
        return value;
    }

    private synchronized @Nullable V find(K key) {
        Kept<V> kept = values.get(key);
        return kept == null ? null : kept.value.get();
    }

    private synchronized void keep(K key, Kept<V> kept) {
        Kept<V> old = values.put(key, kept);
        bytes += kept.bytes - (old == null ? 0 : old.bytes);
        for (Iterator<Kept<V>> oldest = values.values().iterator();
                bytes > MOST_BYTES && values.size() > 1;
                oldest.remove()) {
            bytes -= oldest.next().bytes;
        }
    }
}

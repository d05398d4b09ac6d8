package io.tilefuse.formats.cells;

import java.lang.ref.SoftReference;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The values that were asked for last: at least one, and else as many as fit a limit. They are held softly, because
 * a query need not have been charged for them.
 *
 * <p>A new value always gets in. A cache that admits by frequency, as Caffeine does, would keep the chunks that a scan has
 * finished with, and turn away the one that it has just come to.
 */
public final class RecentValues<K, V> {
    public static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 16;
    private static final int ENTRY_BYTES = 1024;

    private record Kept<V>(SoftReference<V> value, long weight) {}

    private final long mostWeight;
    private final ToLongFunction<V> weigher;
    private final Map<K, Kept<V>> values = new LinkedHashMap<>(16, 0.75f, true);
    private long weight;

    /** As many as fit a small share of the heap. */
    public RecentValues(ToLongFunction<V> bytes) {
        this(MOST_BYTES, value -> ENTRY_BYTES + bytes.applyAsLong(value));
    }

    /** As many as together weigh no more than this. */
    public RecentValues(long mostWeight, ToLongFunction<V> weigher) {
        this.mostWeight = mostWeight;
        this.weigher = weigher;
    }

    /** So many, whatever their size. */
    public static <K, V> RecentValues<K, V> atMost(int count) {
        return new RecentValues<>(count, value -> 1);
    }

    /** Threads may race to make a value. They make equal ones. */
    public V get(K key, Supplier<V> maker) {
        V value = find(key);
        if (value == null) {
            value = maker.get();
            put(key, value);
        }
        return value;
    }

    public void put(K key, V value) {
        keep(key, new Kept<>(new SoftReference<>(value), weigher.applyAsLong(value)));
    }

    public synchronized @Nullable V find(K key) {
        Kept<V> kept = values.get(key);
        return kept == null ? null : kept.value.get();
    }

    private synchronized void keep(K key, Kept<V> kept) {
        Kept<V> old = values.put(key, kept);
        weight += kept.weight - (old == null ? 0 : old.weight);
        for (Iterator<Kept<V>> oldest = values.values().iterator();
                weight > mostWeight && values.size() > 1;
                oldest.remove()) {
            weight -= oldest.next().weight;
        }
    }
}

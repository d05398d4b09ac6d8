package io.tilefuse.formats.zarr;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The values that were asked for last: at least one, and else as many as fit a small share of the heap. */
final class RecentValues<K> {
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 32;
    private static final int ENTRY_BYTES = 128;

    private final Map<K, byte[]> values = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    /** Threads may race to make a value. They make equal ones. */
    byte[] get(K key, Supplier<byte[]> maker) {
        byte[] value = find(key);
        if (value == null) {
            value = maker.get();
            keep(key, value);
        }
        return value;
    }

    private synchronized byte @Nullable [] find(K key) {
        return values.get(key);
    }

    private synchronized void keep(K key, byte[] value) {
        bytes += values.put(key, value) == null ? ENTRY_BYTES + value.length : 0;
        for (Iterator<byte[]> oldest = values.values().iterator();
                bytes > MOST_BYTES && values.size() > 1;
                oldest.remove()) {
            bytes -= ENTRY_BYTES + oldest.next().length;
        }
    }
}

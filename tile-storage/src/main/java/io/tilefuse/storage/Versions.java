package io.tilefuse.storage;

import io.tilefuse.storage.catalog.Catalog;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The latest catalog, and the leases that keep older versions readable. */
final class Versions {
    private final NavigableMap<Long, Integer> leases = new TreeMap<>();
    private Catalog latest;

    Versions(Catalog latest) {
        this.latest = latest;
    }

    synchronized Catalog lease() {
        leases.merge(latest.version(), 1, Integer::sum);
        return latest;
    }

    /** Ends a lease, and tells whether that moved the {@link #oldestReadable} version. */
    synchronized boolean release(Catalog catalog) {
        long oldest = oldestReadable();
        leases.computeIfPresent(catalog.version(), (version, count) -> count == 1 ? null : count - 1);
        return oldestReadable() > oldest;
    }

    /** Hands a catalog to later leases. It must be durable already, since what it replaced may now be deleted. */
    synchronized void advance(Catalog catalog) {
        latest = catalog;
    }

    synchronized long oldestReadable() {
        return leases.isEmpty() ? latest.version() : leases.firstKey();
    }
}

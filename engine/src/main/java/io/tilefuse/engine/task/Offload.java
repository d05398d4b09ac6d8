package io.tilefuse.engine.task;

import io.tilefuse.api.AccessRules;
import io.tilefuse.api.FileAccess;
import io.tilefuse.engine.wire.Cluster;
import io.tilefuse.storage.location.StoreAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A cluster that large plans go to.
 *
 * @param leastBytes a plan that reads fewer stored bytes than this stays here
 * @param stores lists them as they are now, which is none for a folder
 * @param files what executors may read for the statement, unless that cannot be said as data
 */
public record Offload(
        Cluster cluster, long leastBytes, Supplier<List<StoreAddress>> stores, Optional<AccessRules> files) {
    public Offload(Cluster cluster, long leastBytes, Supplier<List<StoreAddress>> stores) {
        this(cluster, leastBytes, stores, Optional.empty());
    }

    /** For a statement that may read these files. */
    public Offload within(FileAccess access) {
        return new Offload(cluster, leastBytes, stores, AccessRules.of(access));
    }
}

package io.tilefuse.engine.task;

import io.tilefuse.engine.wire.Cluster;
import io.tilefuse.storage.location.StoreAddress;
import java.util.List;
import java.util.function.Supplier;

/**
 * A cluster that large plans go to.
 *
 * @param leastBytes a plan that reads fewer stored bytes than this stays here
 * @param stores lists them as they are now, which is none for a folder
 */
public record Offload(Cluster cluster, long leastBytes, Supplier<List<StoreAddress>> stores) {}

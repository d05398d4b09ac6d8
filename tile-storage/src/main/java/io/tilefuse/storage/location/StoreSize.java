package io.tilefuse.storage.location;

import io.tilefuse.api.support.Internal;

/**
 * What a store holds.
 *
 * @param tiles with those that are garbage and not yet deleted
 * @param bytes the size of its tables on the disk, with their free space
 */
@Internal
public record StoreSize(long tiles, long bytes) {}

package io.tilefuse.engine.reuse;

import io.tilefuse.api.support.Internal;

/**
 * What a database's cache of results holds, and what it has saved since the database was opened. A point is a cell of
 * a result, or one that a condenser takes in.
 *
 * @param bytes the memory that the pieces take, out of {@code budgetBytes}
 * @param reusedPoints those that came from the cache
 * @param awaitedPoints those of the reused points that another statement was still computing
 * @param computedPoints those that were looked for and had to be computed
 */
@Internal
public record ReuseFigures(
        long bytes,
        long budgetBytes,
        int pieces,
        long evictions,
        long reusedPoints,
        long awaitedPoints,
        long computedPoints) {}

package io.tilefuse.engine.schedule;

import io.tilefuse.api.support.Internal;

/**
 * How busy a database is, and what has become of its statements since it was opened.
 *
 * @param running the statements that are open and not waiting
 * @param waiting those that are queued for memory
 * @param reservedBytes the memory that running statements hold, out of {@code workBytes}
 * @param refused those that found the queue full
 */
@Internal
public record Load(
        int running,
        int waiting,
        long reservedBytes,
        long workBytes,
        long started,
        long refused,
        long cancelled,
        long timedOut) {}

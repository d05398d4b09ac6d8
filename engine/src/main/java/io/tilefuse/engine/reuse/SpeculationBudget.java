package io.tilefuse.engine.reuse;

/**
 * How many bytes may be kept on the mere chance that somebody asks for them again. Keeping a byte takes about a
 * nanosecond, in copying and in garbage collection, so this rate bounds what queries that never overlap pay for the cache.
 */
final class SpeculationBudget {
    private static final double MOST_BYTES = 32 << 20;
    private static final double BYTES_PER_SECOND = 8 << 20;

    private double bytes = MOST_BYTES;
    private long counted = System.nanoTime();

    /** A result is kept whole or not at all, so the allowance may go into debt. */
    boolean spend(double wanted) {
        long now = System.nanoTime();
        bytes = Math.min(MOST_BYTES, bytes + (double) (now - counted) / 1e9 * BYTES_PER_SECOND);
        counted = now;
        if (bytes <= 0) {
            return false;
        }
        bytes = Math.max(bytes - wanted, -2 * MOST_BYTES);
        return true;
    }
}

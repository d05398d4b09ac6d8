package io.tilefuse.benchmarks.rig;

/** Stops a benchmark whose figures would be worthless. */
public final class Soundness {
    private Soundness() {}

    public static void that(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}

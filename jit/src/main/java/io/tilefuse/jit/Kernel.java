package io.tilefuse.jit;

import io.tilefuse.api.Engine;

/** The code for one {@link Signature}. Any number of threads may run it at once. */
public interface Kernel {
    /** Runs every cell of the call, and returns the engine that did: never {@link Engine#AUTO}. */
    Engine run(KernelCall call);

    /** Says that the next call belongs to a job of so many cells. The first long job may wait here for faster code. */
    default void expect(long cells) {}
}

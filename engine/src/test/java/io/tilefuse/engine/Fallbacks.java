package io.tilefuse.engine;

/** Lets the tests of other packages see what the public API hides. */
public final class Fallbacks {
    private Fallbacks() {}

    /** How many kernels were compiled by another back end than the one asked for. */
    public static long of(Database database) {
        return database.runner().kernels().fallbacks();
    }
}

package io.tilefuse.engine;

/** Settings under which the smallest work on stored cells goes through the cache of results. */
public final class Costly {
    private Costly() {}

    public static Settings everything(Settings settings) {
        return settings.withByteCost(1e7);
    }
}

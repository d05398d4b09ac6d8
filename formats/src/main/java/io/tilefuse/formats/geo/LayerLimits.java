package io.tilefuse.formats.geo;

import io.tilefuse.api.ErrorCode;

/** How large a layer of shapes may be. All of it is held in memory, as it came and in the array's system. */
final class LayerLimits {
    private static final long MOST_BYTES =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8);
    private static final long MOST_VALUES =
            Math.min(1 << 23, Runtime.getRuntime().maxMemory() / 512);

    private LayerLimits() {}

    static void requireBytes(long bytes) {
        require(bytes <= MOST_BYTES, MOST_BYTES >> 20, "MB");
    }

    /** Each shape counts as one, and so does each of its properties. */
    static void requireValues(long values) {
        require(values <= MOST_VALUES, MOST_VALUES, "shapes and properties");
    }

    private static void require(boolean holds, long most, String unit) {
        if (!holds) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("the layer has more than %,d %s", most, unit)
                    .advise("Simplify its shapes, keep only the property that labels them, or send them in parts.");
        }
    }
}

package io.tilefuse.jit.bytecode;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What this process can do with vectors.
 *
 * @param bits the width of a vector: 128, 256 or 512
 * @param hasMathLibrary whether HotSpot has vector forms of the transcendental functions
 */
public record VectorUnit(int bits, boolean hasMathLibrary) {
    static final String MODULE = "jdk.incubator.vector";

    private static final class Detected {
        static final Optional<VectorUnit> UNIT = detect();
    }

    /** Loads the Vector API. Empty if Java was started with neither that module nor the export that loading needs. */
    public static Optional<VectorUnit> load() {
        return Detected.UNIT;
    }

    private static Optional<VectorUnit> detect() {
        try {
            if (ModuleLayer.boot().findModule(MODULE).isEmpty()) {
                // Unlike --add-modules, this prints no warning and costs nothing at start-up.
                Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, MODULE);
            }
            Class<?> shape = Class.forName(MODULE + ".VectorShape");
            int bits = (int) shape.getMethod("vectorBitSize")
                    .invoke(shape.getMethod("preferredShape").invoke(null));
            Path library = Path.of(System.getProperty("java.home"), "lib", System.mapLibraryName("jsvml"));
            return bits < 128
                    ? Optional.empty()
                    : Optional.of(new VectorUnit(Math.min(512, Integer.highestOneBit(bits)), Files.exists(library)));
        } catch (ReflectiveOperationException absent) {
            return Optional.empty();
        }
    }
}

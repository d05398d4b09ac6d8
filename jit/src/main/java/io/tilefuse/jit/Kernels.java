package io.tilefuse.jit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tilefuse.model.Engine;

/** The kernel cache. */
public final class Kernels implements AutoCloseable {
    /** A kernel, whether the cache held it, and the time spent making it if not. */
    public record Lookup(Kernel kernel, boolean cached, long compileNanos) {}

    private final Cache<Signature, Kernel> cache =
            Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();

    public Lookup kernel(Signature signature, Engine engine) {
        Kernel known = cache.getIfPresent(signature);
        if (known != null) {
            return new Lookup(known, true, 0);
        }
        long start = System.nanoTime();
        return new Lookup(cache.get(signature, StripKernel::interpreted), false, System.nanoTime() - start);
    }

    public long compilations() {
        return 0;
    }

    public long fallbacks() {
        return 0;
    }

    public static String source(Signature signature) {
        return "// " + signature;
    }

    @Override
    public void close() {
        cache.invalidateAll();
    }
}

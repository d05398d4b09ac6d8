package io.tilefuse.jit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tilefuse.api.Engine;
import io.tilefuse.api.support.Daemons;
import io.tilefuse.jit.bytecode.VectorUnit;
import io.tilefuse.jit.source.NestWriter;
import io.tilefuse.jit.wasm.WasmBackEnd;
import io.tilefuse.jit.wasm.WasmModule;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The kernel cache. It is bounded by the size of its programs, and a dropped kernel's classes unload. */
public final class Kernels implements AutoCloseable {
    /** Room for about a thousand small programs, or six of the largest. */
    private static final int CAPACITY_IN_STEPS = 128_000;

    /** A kernel's classes weigh as much as this many steps. */
    private static final int LEAST_WEIGHT = 100;

    private static final int MOST_WAITING_TO_WARM = 16;

    private final Cache<Key, Kernel> cache;
    private final Cache<Signature, WasmModule> modules;
    private final Compilers compilers;
    private final ExecutorService background = new ThreadPoolExecutor(
            0,
            1,
            5,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MOST_WAITING_TO_WARM),
            Daemons.named("tilefuse-kernel-warmer"));

    /** A kernel, whether the cache held it, and the time that the caller waited for it if not. */
    public record Lookup(Kernel kernel, boolean cached, long compileNanos) {}

    private record Key(Signature signature, Engine engine) {}

    public Kernels() {
        this(CAPACITY_IN_STEPS, VectorUnit::load);
    }

    Kernels(int capacityInSteps, Supplier<Optional<VectorUnit>> vectorUnit) {
        compilers = new Compilers(vectorUnit);
        cache = Caffeine.newBuilder()
                .maximumWeight(capacityInSteps)
                .weigher((Key key, Kernel kernel) -> weight(key.signature))
                .executor(Runnable::run)
                .build();
        modules = Caffeine.newBuilder()
                .maximumWeight(capacityInSteps)
                .weigher((Signature signature, WasmModule module) -> weight(signature))
                .executor(Runnable::run)
                .build();
    }

    private static int weight(Signature signature) {
        return LEAST_WEIGHT + signature.program().steps().size();
    }

    /** The Java that the source engine compiles. */
    public static String source(Signature signature) {
        return NestWriter.write(signature.lower(NestWriter.TARGET));
    }

    public Lookup kernel(Signature signature, Engine engine) {
        Key key = new Key(signature, engine);
        Kernel known = cache.getIfPresent(key);
        if (known != null) {
            return new Lookup(known, true, 0);
        }
        long start = System.nanoTime();
        Kernel made = cache.get(key, this::make);
        return new Lookup(made, false, System.nanoTime() - start);
    }

    /** The kernel for a browser to run. */
    public WasmModule module(Signature signature) {
        return modules.get(signature, absent -> WasmBackEnd.compile(absent.lower(WasmBackEnd.TARGET)));
    }

    private Kernel make(Key key) {
        return switch (key.engine) {
            case AUTO -> new AutoKernel(key.signature, compilers, background);
            case INTERPRETER -> StripKernel.interpreted(key.signature);
            case SOURCE -> compilers.source(key.signature).kernel();
            case BYTECODE -> compilers.bytecode(key.signature).kernel();
        };
    }

    /** How many kernels were compiled, those for {@code auto} included. */
    public long compilations() {
        return compilers.compilations();
    }

    /** How many of them were compiled from source because the Vector API is absent. */
    public long fallbacks() {
        return compilers.fallbacks();
    }

    /** Stops warming. Kernels that were handed out still run. */
    @Override
    public void close() {
        background.shutdownNow();
        cache.invalidateAll();
        modules.invalidateAll();
    }
}

package io.tilefuse.engine.statement;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * Runs work on a thread whose stack is deep enough for the parser's limits. The passes over a query recurse, and the
 * caller's own stack can be of any size. The stack is only reserved; a plain query touches a few pages of it.
 */
public final class DeepStack implements AutoCloseable {
    private static final long STACK_BYTES = 512 << 20;

    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(null, work, "tilefuse-statement", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    <T> CompletableFuture<T> start(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, threads);
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}

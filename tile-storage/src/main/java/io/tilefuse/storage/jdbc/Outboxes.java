package io.tilefuse.storage.jdbc;

import io.tilefuse.api.support.Daemons;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** One transaction's {@link Outbox} in each store that it writes to. One thread at a time may use it. */
final class Outboxes implements AutoCloseable {
    private static final Executor SENDERS = Executors.newCachedThreadPool(Daemons.named("tilefuse-sender"));

    private final Stores stores;
    private final Map<Integer, Outbox> byStore = new HashMap<>();
    private final Set<Outbox> withUncommitted = new HashSet<>();

    Outboxes(Stores stores) {
        this.stores = stores;
    }

    Outbox catalog() {
        return of(0);
    }

    private Outbox of(int store) {
        return byStore.computeIfAbsent(store, first -> stores.all().get(store).outbox());
    }

    boolean hasBegun() {
        return !byStore.isEmpty();
    }

    void addTile(int store, long id, InputStream content, long length) {
        Outbox outbox = of(store);
        withUncommitted.add(outbox);
        outbox.addTile(id, content, length);
    }

    void addPage(long id, byte[] content) {
        withUncommitted.add(catalog());
        catalog().addPage(id, content);
    }

    /**
     * Commits in all stores at once. It returns, or fails, only when all have answered.
     *
     * @return as {@link Outbox#commitRows}
     */
    Runnable commit() {
        Executor executor = withUncommitted.size() > 1 ? SENDERS : Runnable::run;
        List<CompletableFuture<Runnable>> commits = withUncommitted.stream()
                .map(outbox -> CompletableFuture.supplyAsync(outbox::commitRows, executor))
                .toList();
        try {
            CompletableFuture.allOf(commits.toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
        withUncommitted.clear();
        return () -> commits.forEach(commit -> commit.join().run());
    }

    /** Says that no row is waiting to be committed any more. */
    void forget() {
        withUncommitted.forEach(Outbox::forget);
        withUncommitted.clear();
    }

    @Override
    public void close() {
        byStore.values().forEach(Outbox::close);
    }
}

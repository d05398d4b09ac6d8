package io.tilefuse.model;

import io.tilefuse.api.support.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Overlaps work that mostly waits for a network. The threads obey the {@link StopSignal} of the one that asks. */
public final class SideBySide {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(Daemons.named("tilefuse-remote"));

    private SideBySide() {}

    /** The results, in the order of the items. After a failure no more items are begun. */
    public static <T, R> List<R> map(List<T> items, int atOnce, Function<? super T, R> work) {
        if (atOnce == 1 || items.size() < 2) {
            return items.stream().<R>map(work).toList();
        }
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        AtomicInteger next = new AtomicInteger();
        List<CompletableFuture<Boolean>> lanes = new ArrayList<>();
        while (lanes.size() < Math.min(atOnce, items.size())) {
            lanes.add(start(() -> {
                try {
                    for (int n = next.getAndIncrement(); n < items.size(); n = next.getAndIncrement()) {
                        results.set(n, work.apply(items.get(n)));
                    }
                    return true;
                } finally {
                    next.set(items.size());
                }
            }));
        }
        join(CompletableFuture.allOf(lanes.toArray(CompletableFuture<?>[]::new)).thenApply(done -> true));
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    public static <R> CompletableFuture<R> start(Supplier<R> work) {
        StopSignal signal = StopSignal.current();
        return CompletableFuture.supplyAsync(
                () -> {
                    StopSignal.Attachment attachment = signal.attach();
                    try (attachment) {
                        return work.get();
                    }
                },
                THREADS);
    }

    /** The result, or the failure as it was thrown. */
    public static <R> R join(CompletableFuture<R> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error fatal) {
                throw fatal;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }
}

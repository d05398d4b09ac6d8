package io.tilefuse.model;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Overlaps work that mostly waits for a network. The threads obey the {@link StopSignal} of the one that asks. */
public final class SideBySide {
    private static final long LOOK_MILLIS = 20;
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
        // Every lane ends before this does, so that the caller may release what they use.
        CompletableFuture.allOf(lanes.toArray(CompletableFuture<?>[]::new))
                .handle((done, failure) -> true)
                .join();
        lanes.forEach(SideBySide::await);
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    public static <R> CompletableFuture<R> start(Supplier<R> work) {
        return CompletableFuture.supplyAsync(work, SideBySide::run);
    }

    /** Starts work that nobody waits for. */
    public static void run(Runnable work) {
        StopSignal signal = StopSignal.current();
        THREADS.execute(() -> {
            StopSignal.Attachment attachment = signal.attach();
            try (attachment) {
                work.run();
            }
        });
    }

    /** The result, or the failure as it was thrown. The wait ends early if this thread's statement is stopped. */
    public static <R> R await(CompletableFuture<R> work) {
        while (true) {
            try {
                return work.get(LOOK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                StopSignal.check();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error fatal) {
                    throw fatal;
                }
                throw e.getCause() instanceof RuntimeException failure ? failure : new CompletionException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw ErrorCode.CANCELLED.error("the query was interrupted");
            }
        }
    }
}

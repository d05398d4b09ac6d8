package io.tilefuse.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Request;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefetcherTest {
    private final WorkerPool pool = new WorkerPool(4);
    private final Ticket ticket = new Scheduler(Scheduler.Limits.ofThreads(4)).start(Request.of("select 1"));
    private final Workers workers = new Workers(pool, ticket);

    @AfterEach
    void close() {
        ticket.close();
        pool.close();
    }

    @Test
    void anItemIsBegunWhileTheOneBeforeIsUnfinished() {
        CompletableFuture<Integer> thirdBegun = new CompletableFuture<Integer>().orTimeout(1, TimeUnit.MINUTES);
        Prefetcher<Integer> items = prefetcher(3, true, n -> {
            if (n == 2) {
                thirdBegun.complete(1);
            }
            return n == 1 ? thirdBegun.join() : n;
        });

        assertThat(items).toIterable().containsExactly(0, 1, 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noItemIsBegunWhileTheLastButOneIsInUse(boolean mayOverlap) {
        AtomicInteger doneWith = new AtomicInteger();
        Prefetcher<Integer> items = prefetcher(500, mayOverlap, n -> n - doneWith.get());

        while (items.hasNext()) {
            assertThat(items.next()).isBetween(0, 1);
            doneWith.incrementAndGet();
        }
        assertThat(doneWith).hasValue(500);
    }

    @Test
    void itemsThatMayNotOverlapAreMadeInTurn() {
        AtomicInteger made = new AtomicInteger();
        Prefetcher<Integer> items = prefetcher(500, false, n -> made.getAndIncrement() - n);

        assertThat(items).toIterable().hasSize(500).containsOnly(0);
    }

    @Test
    void aFailureIsNotSkippedAndTidyingWaitsForTheItemAfterIt() {
        CompletableFuture<Integer> third = new CompletableFuture<>();
        Prefetcher<Integer> items = prefetcher(3, true, n -> n == 2 ? third.join() : 1 / (1 - n));
        CompletableFuture<Boolean> tidied = new CompletableFuture<>();

        assertThat(items.next()).isEqualTo(1);
        assertThatThrownBy(items::next).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(items::next).isInstanceOf(ArithmeticException.class);
        items.whenIdle(() -> tidied.complete(true));
        assertThat(tidied).isNotDone();
        third.complete(0);
        assertThat(tidied).succeedsWithin(1, TimeUnit.MINUTES);
    }

    private Prefetcher<Integer> prefetcher(int count, boolean mayOverlap, IntFunction<Integer> maker) {
        return new Prefetcher<>(new Prefetcher.Items<>(count, maker, mayOverlap), item -> item, workers);
    }
}

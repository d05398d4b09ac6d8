package io.tilefuse.engine.reuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Two statements that want overlapping cells at the same time. The first is held in the middle of its work. */
class StageReuseTest {
    private static final Computation COUNTING =
            new Computation(new ContentHash(1, 2, 3, 4), StridedBox.of(Domain.parse("[0:99]")));

    private final ResultCache cache = new ResultCache(1 << 20, 1);
    private final CompletableFuture<Void> firstHasBegun = new CompletableFuture<>();
    private final CompletableFuture<Void> firstMayEnd = new CompletableFuture<>();
    private final List<String> computedBySecond = new ArrayList<>();

    /** Its cells are their own coordinates. */
    private record Counter(Consumer<Domain> computing, Runnable waiting) implements StageReuse.Worker {
        @Override
        public Tile compute(Domain box) {
            computing.accept(box);
            return new Tile(
                    box,
                    List.of(new Channel(
                            Atom.INT64,
                            LongStream.rangeClosed(box.lo(0), box.hi(0)).toArray(),
                            null)));
        }

        @Override
        public Map<ArraySource, List<Domain>> footprints(Domain box) {
            return Map.of();
        }

        @Override
        public void willWait() {
            waiting.run();
        }

        @Override
        public void reused(Domain box, boolean awaited) {}
    }

    private double costPerPoint = 1e6;

    private long[] ask(String region, Counter counter) {
        Domain box = Domain.parse(region);
        StageReuse recall = new StageReuse(
                cache,
                new SourceStamps(),
                COUNTING,
                new PieceShape(1, 1, List.of()),
                List.of(Atom.INT64),
                costPerPoint);
        recall.begin(List.of(box), (double) box.cells());
        Tile cells = recall.projection().initial(box);
        recall.obtain(box, counter).forEach(part -> recall.projection().add(part, box, cells));
        return (long[]) cells.channel(0).values();
    }

    private CompletableFuture<long[]> startFirst() {
        CompletableFuture<long[]> first = CompletableFuture.supplyAsync(() -> ask(
                "[0:19]",
                new Counter(
                        box -> {
                            firstHasBegun.complete(null);
                            firstMayEnd.join();
                        },
                        () -> {})));
        firstHasBegun.join();
        return first;
    }

    private long[] askSecond(Runnable whenWaiting) {
        return ask("[10:29]", new Counter(box -> computedBySecond.add(box.toString()), whenWaiting));
    }

    @Test
    void theSecondComputesTheRestAndThenWaitsForTheFirst() {
        CompletableFuture<long[]> first = startFirst();
        assertThat(askSecond(() -> firstMayEnd.complete(null)))
                .isEqualTo(LongStream.range(10, 30).toArray());
        assertThat(first.join()).hasSize(20);
        assertThat(computedBySecond).containsExactly("[20:29]");
        assertThat(cache.figures().awaitedPoints()).isEqualTo(10);
    }

    @Test
    void theSecondSurvivesTheCancellationOfTheFirst() {
        CompletableFuture<long[]> first = startFirst();
        assertThat(askSecond(() -> firstMayEnd.cancel(false)))
                .isEqualTo(LongStream.range(10, 30).toArray());
        assertThat(first.handle((cells, failure) -> failure).join()).isNotNull();
        assertThat(computedBySecond).containsExactly("[20:29]", "[10:19]");
    }

    @Test
    void aCornerOfAHugePieceIsNotWaitedFor() {
        costPerPoint = 1e10;
        CompletableFuture<long[]> first = startFirst();
        assertThat(ask("[19:20]", new Counter(box -> {}, () -> firstMayEnd.cancel(false))))
                .containsExactly(19, 20);
        firstMayEnd.complete(null);
        assertThat(first.join()).hasSize(20);
    }

    @Test
    @SuppressWarnings("try")
    void oneWhoWaitsCanBeCancelled() {
        CompletableFuture<long[]> first = startFirst();
        AtomicBoolean waits = new AtomicBoolean();
        StopSignal signal = () -> {
            if (waits.get()) {
                throw ErrorCode.CANCELLED.error("cancelled");
            }
        };
        try (StopSignal.Attachment attached = signal.attach()) {
            assertThatThrownBy(() -> askSecond(() -> waits.set(true))).hasMessageContaining("cancelled");
        }
        firstMayEnd.complete(null);
        assertThat(first.join()).hasSize(20);
    }
}

package io.tilefuse.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Request;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.CellOrigin;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkersTest {
    private final Workers workers =
            new Workers(new WorkerPool(3), new Scheduler(Scheduler.Limits.ofThreads(3)).start(Request.of("")));

    @AfterEach
    void close() {
        workers.pool().close();
    }

    @Test
    void eachTaskRunsOnce() {
        AtomicIntegerArray runs = new AtomicIntegerArray(1000);
        workers.forEach(runs.length(), runs::incrementAndGet);
        assertThat(IntStream.range(0, runs.length()).map(runs::get)).containsOnly(1);
    }

    /** A source of one cell, whose tile arrives only when a number of threads wait for it. */
    private record Slow(int readsAtOnce, CyclicBarrier waiting) implements ArraySource, TileRef {
        @Override
        public String identity() {
            return "slow";
        }

        @Override
        public String version() {
            return "first";
        }

        @Override
        public Optional<Metadata> metadata() {
            return Optional.empty();
        }

        @Override
        public List<CellOrigin> origins(Domain region) {
            return List.of(new CellOrigin("true", box()));
        }

        @Override
        public long cellBytes() {
            return 1;
        }

        @Override
        public Tile load() {
            try {
                waiting.await(1, TimeUnit.MINUTES);
            } catch (Exception e) {
                throw new AssertionError(e);
            }
            return new Tile(box(), List.of(Channel.filled(Atom.BOOL, 1, 1)));
        }

        @Override
        public boolean isCached() {
            return false;
        }

        @Override
        public Domain box() {
            return Domain.parse("[0:0]");
        }

        @Override
        public CellType cellType() {
            return Atom.BOOL;
        }

        @Override
        public Domain domain() {
            return box();
        }

        @Override
        public boolean hasHoles() {
            return false;
        }

        @Override
        public Grid grid() {
            return new Grid(box());
        }

        @Override
        public List<TileRef> tiles(Domain region) {
            return List.of(this);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 32})
    void aSpareThreadJoinsForEachReadThatASourceWantsAtOnce(int reads) {
        Slow array = new Slow(reads, new CyclicBarrier(workers.threads() + reads));
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        workers.forEach(array.waiting().getParties(), n -> {
            threads.add(Thread.currentThread());
            TaskBatch.fetch(array, array, TileRef::load);
        });
        assertThat(threads).hasSize(3 + reads);
    }

    @Test
    void theFirstFailureIsThrownAndEndsTheJob() {
        AtomicInteger started = new AtomicInteger();
        assertThatThrownBy(() -> workers.forEach(1000, n -> {
                    started.incrementAndGet();
                    if (n >= 5) {
                        throw new IllegalStateException("task " + n);
                    }
                }))
                .hasMessage("task 5");
        assertThat(started.get()).isLessThanOrEqualTo(5 + workers.threads());
    }
}

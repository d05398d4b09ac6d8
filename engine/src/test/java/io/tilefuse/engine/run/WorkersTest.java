package io.tilefuse.engine.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Request;
import io.tilefuse.engine.Settings;
import io.tilefuse.engine.schedule.Scheduler;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private final Workers workers =
            new Workers(new Threads(3), new Scheduler(Settings.defaults().withThreads(3)).start(Request.of("")));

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

    @Test
    void aSpareThreadJoinsWhereTasksWait() {
        CyclicBarrier allAtOnce = new CyclicBarrier(workers.threads() + 1);
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        workers.forEach(allAtOnce.getParties(), n -> {
            Job.willWait();
            threads.add(Thread.currentThread());
            try {
                allAtOnce.await(1, TimeUnit.MINUTES);
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        });
        assertThat(threads).hasSize(4);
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

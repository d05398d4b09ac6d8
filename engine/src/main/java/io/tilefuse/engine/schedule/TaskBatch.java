package io.tilefuse.engine.schedule;

import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Numbered tasks that several threads share. */
public final class TaskBatch {
    /** A last task is often over sooner than a parked thread could be woken. */
    private static final long SPIN_NANOS = 200_000;

    /** Each read holds a tile in memory, so a source with large tiles gets fewer than it wishes. */
    private static final long MOST_BYTES_READ_AT_ONCE = 64 << 20;

    private static final int MOST_READS = 64;
    private static final int LEAST_BOUND_ON_READS = 4;

    private static final ThreadLocal<@Nullable Shift> CURRENT = new ThreadLocal<>();

    /** One thread's work on a batch. */
    private record Shift(TaskBatch batch, ProcessorTurn turn) {}

    private final int tasks;
    private final IntConsumer task;
    private final Workers workers;
    private final AtomicLong next = new AtomicLong();
    private final AtomicInteger sparesCalled = new AtomicInteger();
    private final Phaser working = new Phaser(1);
    private final ConcurrentSkipListMap<Long, Throwable> failures = new ConcurrentSkipListMap<>();

    TaskBatch(int tasks, IntConsumer task, Workers workers) {
        this.tasks = tasks;
        this.task = task;
        this.workers = workers;
    }

    /**
     * Loads a tile. If it has to be read, spare threads join the batch, so that reading overlaps computing. Where
     * its source wants several reads at once, the work is done elsewhere, so waiting takes no turn.
     */
    public static Tile fetch(TiledArray array, TileRef tile, Function<TileRef, Tile> loader) {
        Shift shift = tile.isCached() ? null : CURRENT.get();
        if (shift == null) {
            return loader.apply(tile);
        }
        int reads = readsAtOnce(array);
        shift.batch.callSpare(spares(shift.batch.workers.threads(), reads));
        if (reads == 1) {
            return loader.apply(tile);
        }
        shift.turn.close();
        Tile cells = loader.apply(tile);
        shift.turn.proceed();
        return cells;
    }

    /** Waits for what a spare thread does for a task. Others may have the processor meanwhile. */
    public static <T> T await(CompletableFuture<T> work) {
        if (!work.isDone()) {
            leaveTurn();
        }
        T result = Workers.await(work, StopSignal::check);
        checkpoint();
        return result;
    }

    /** How many of an array's tiles are loaded at once, beside those that the processors are busy with. */
    public static int readsAtOnce(TiledArray array) {
        int wish = array.asSource().map(ArraySource::readsAtOnce).orElse(1);
        if (wish <= LEAST_BOUND_ON_READS) {
            return wish;
        }
        long cells = Math.min(array.grid().unit().cells(), array.domain().cells());
        long fitting = MOST_BYTES_READ_AT_ONCE / array.cellType().bytes() / cells;
        return (int) Math.min(Math.min(wish, MOST_READS), Math.max(LEAST_BOUND_ON_READS, fitting));
    }

    /**
     * How many spare threads may join these, for a source that wants so many reads at once. Each thread spends the same
     * share of its time in waiting for a disk, so more threads leave more processors to be filled.
     */
    public static int spares(int threads, int readsAtOnce) {
        return Math.max(readsAtOnce, threads / 2);
    }

    private void callSpare(int most) {
        if (next.get() < tasks && sparesCalled.getAndIncrement() < most) {
            workers.pool().spares().execute(this::work);
        }
    }

    /** Lets others have this thread's processor, until its next checkpoint. */
    public static void leaveTurn() {
        Shift shift = CURRENT.get();
        if (shift != null) {
            shift.turn.close();
        }
    }

    /** A place within a task where it may be stopped, or wait while others have their turn. */
    public static void checkpoint() {
        Shift shift = CURRENT.get();
        if (shift == null) {
            StopSignal.check();
        } else {
            shift.turn.proceed();
        }
    }

    @SuppressWarnings("try") // The attachment works by being open.
    void work() {
        working.register();
        long n = next.getAndIncrement();
        try (StopSignal.Attachment signal = workers.ticket().attach();
                ProcessorTurn turn = workers.ticket().turn()) {
            CURRENT.set(new Shift(this, turn));
            for (; n < tasks; n = next.getAndIncrement()) {
                turn.proceed();
                task.accept((int) n);
            }
        } catch (RuntimeException | Error failure) {
            next.set(tasks);
            failures.put(n, failure);
        } finally {
            CURRENT.remove();
            working.arriveAndDeregister();
        }
    }

    /** Waits for the tasks that other threads have begun. A thread that comes later finds none left. */
    void finish() {
        int phase = working.arrive();
        long deadline = System.nanoTime() + SPIN_NANOS;
        while (working.getPhase() == phase && System.nanoTime() < deadline) {
            Thread.onSpinWait();
        }
        working.awaitAdvance(phase);
        if (!failures.isEmpty()) {
            throw unchecked(failures.firstEntry().getValue());
        }
    }

    static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException runtime ? runtime : new CompletionException(failure);
    }
}

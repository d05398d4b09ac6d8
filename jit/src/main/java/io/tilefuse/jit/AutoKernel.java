package io.tilefuse.jit;

import io.tilefuse.api.Engine;
import io.tilefuse.jit.Compilers.Compiled;
import io.tilefuse.jit.run.PrimitiveMethod;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Step;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Interprets until there has been, or is going to be, work enough to compile for. Then it compiles and warms in the background,
 * and switches between two calls. No query runs cold vector code.
 *
 * <p>Only a long job waits for the compiler. Interpreting meanwhile would make the interpreter's own loops hot, and
 * HotSpot would optimise all of those before the kernel, with the share of a processor that the job left it.
 *
 * <p>Work is counted, not timed: the first calls of a process are slow for reasons that compiling would not mend.
 */
final class AutoKernel implements Kernel {
    /** In operations on single cells: a few milliseconds of interpreting. */
    private static final long WORK_WORTH_COMPILING = 20_000_000;

    /** Compiling takes a processor from the query, so a first query that is about to end is left to do so. */
    private static final long GRACE_NANOS = 150_000_000;

    /** A job with this much work ahead gains even from a compiler that has yet to be loaded. */
    private static final long WORK_WORTH_COMPILING_AT_ONCE = 400_000_000;

    /** So much for each processor takes an interpreter that may be cold longer than compiling takes. */
    private static final long WORK_WORTH_WAITING =
            100_000_000L * Runtime.getRuntime().availableProcessors();

    /** Compiling takes under a fifth of this, unless the program is huge or others are ahead of it. */
    private static final long LONGEST_WAIT_MILLIS = 400;

    /** A transcendental function takes the interpreter about as long as this many additions. */
    private static final int SLOW_OPERATION = 50;

    /** Warming that failed, as it may on a busy machine, is tried again after this many times the work. */
    private static final int BACK_OFF = 4;

    private final Signature signature;
    private final Compilers compilers;
    private final Executor background;
    private final Kernel interpreted;
    private final long workPerCell;
    private final long created = System.nanoTime();
    private final AtomicLong work = new AtomicLong();
    private final AtomicBoolean warming = new AtomicBoolean();
    private final CompletableFuture<Boolean> firstAttempt = new CompletableFuture<>();
    private volatile long threshold = WORK_WORTH_COMPILING;
    private volatile @Nullable Kernel hot;

    /** Kept from one attempt to the next, with the warmth that it has gained. */
    private volatile @Nullable Compiled compiled;

    AutoKernel(Signature signature, Compilers compilers, Executor background) {
        this.signature = signature;
        this.compilers = compilers;
        this.background = background;
        this.interpreted = StripKernel.interpreted(signature);
        this.workPerCell =
                signature.program().steps().stream().mapToLong(AutoKernel::work).sum() + 1;
        // The interpreter copies as fast as any code.
        this.hot = onlyCopies(signature.program()) ? interpreted : null;
    }

    private static boolean onlyCopies(Program program) {
        return program.steps().stream().allMatch(Step.Input.class::isInstance)
                && program.sinks().stream().allMatch(Sink.Store.class::isInstance);
    }

    private static int work(Step step) {
        return step instanceof Step.Operation operation && PrimitiveMethod.isTranscendental(operation.primitive())
                ? SLOW_OPERATION
                : 1;
    }

    @Override
    public Engine run(KernelCall call) {
        Kernel faster = hot;
        if (faster != null) {
            return faster.run(call);
        }
        long added = workPerCell;
        for (int extent : call.extents()) {
            added *= extent;
        }
        if (work.addAndGet(added) >= threshold && System.nanoTime() - created > GRACE_NANOS) {
            beginWarming();
        }
        return interpreted.run(call);
    }

    @Override
    public void expect(long cells) {
        if (hot != null || firstAttempt.isDone()) {
            return;
        }
        if (cells >= WORK_WORTH_WAITING / workPerCell) {
            beginWarming();
            firstAttempt
                    .completeOnTimeout(false, LONGEST_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
        } else if (cells >= WORK_WORTH_COMPILING_AT_ONCE / workPerCell) {
            beginWarming();
        }
    }

    private void beginWarming() {
        if (warming.compareAndSet(false, true)) {
            try {
                background.execute(this::warm);
            } catch (RejectedExecutionException queueIsFull) {
                tryAgainAfter(work.get() + WORK_WORTH_COMPILING);
            }
        }
    }

    private void warm() {
        Compiled candidate = compiled;
        if (candidate == null) {
            candidate = compilers.bytecode(signature);
            compiled = candidate;
        }
        if (LoopWarmUp.overtakesInterpreter(candidate.bodies())) {
            hot = candidate.kernel();
            firstAttempt.complete(true);
        } else {
            tryAgainAfter(work.get() * BACK_OFF);
        }
    }

    private void tryAgainAfter(long totalWork) {
        threshold = totalWork;
        warming.set(false);
        firstAttempt.complete(false);
    }
}

package io.tilefuse.jit;

import com.sun.management.ThreadMXBean;
import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.interpreter.InterpretedLoop;
import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.run.LoopBody;
import io.tilefuse.jit.run.StripFrame;
import io.tilefuse.model.tile.Channel;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Runs one compiled loop on made-up cells until HotSpot has optimised it. Speed alone cannot tell that, since the
 * interpreter beside it may be cold too; but cold vector code boxes its vectors, and hot code allocates nothing.
 *
 * <p>HotSpot counts calls, so most calls here have no rows and cost nothing. Running real cells until the count is
 * reached would make the Vector API's own fallback code hot first, and compiling that takes several times as long.
 *
 * <p>HotSpot leaves out the paths that it has not seen taken, and goes back to cold code when one is. So the strip has
 * several rows, and a tail.
 */
final class LoopWarmUp {
    private static final int ROWS = 2;
    private static final int COLUMNS = 12 * 16 + 7;

    /** Cells and scalars lie below this, so that any of them is a safe key for a scatter. */
    private static final int VALUES = 4;

    /** These two make the 5,000 calls after which HotSpot optimises a method. */
    private static final int LEAST_ROUNDS = 5;

    private static final int EMPTY_CALLS_PER_ROUND = 1000;

    /** The interpreter is a fair yardstick only once it is compiled itself. */
    private static final int YARDSTICK_CALLS_PER_ROUND = 40;

    /** A program of many different loops must not fill the optimising compiler's queue, which all code shares. */
    private static final int MOST_AT_ONCE = 8;

    private static final long TIMING_PER_ROUND = TimeUnit.MICROSECONDS.toNanos(50);
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(10);
    private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(10);

    /** Cold vector code is many times slower than the interpreter, and a hot loop that only copies is about level. */
    private static final double MOST_SLOWDOWN = 1.5;

    /** What the calls themselves may cost, which is most of the time of a trivial loop. */
    private static final long SLACK_NANOS = 150;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final LoopBody compiled;
    private final LoopBody interpreted;
    private final StripFrame frame;
    private final int[] slots;
    private int rounds;
    private long interpretedNanos = Long.MAX_VALUE;

    private LoopWarmUp(Loop loop, LoopBody compiled) {
        this.compiled = compiled;
        this.interpreted = new InterpretedLoop(loop);
        List<Atom> cells = loop.slotCells();
        slots = IntStream.range(0, cells.size()).toArray();
        frame = new StripFrame(slots.length, slots.length);
        SplittableRandom random = new SplittableRandom(0);
        for (int slot : slots) {
            Atom type = cells.get(slot);
            Channel channel = Channel.allocate(type, ROWS * COLUMNS);
            for (int cell = 0; cell < channel.length(); cell++) {
                channel.set(cell, type.fromDouble(random.nextInt(VALUES)));
            }
            frame.arrays[slot] = channel.values();
            frame.rowStrides[slot] = COLUMNS;
            frame.scalars[slot] = type.fromDouble(1);
        }
    }

    /** Whether every loop came up to speed before patience ran out or the thread was interrupted. */
    static boolean overtakesInterpreter(Map<Loop, LoopBody> bodies) {
        long start = System.nanoTime();
        List<LoopWarmUp> cold = new ArrayList<>();
        bodies.forEach((loop, body) -> cold.add(new LoopWarmUp(loop, body)));
        for (int round = 1; !cold.isEmpty(); round++) {
            if (System.nanoTime() - start > PATIENCE || Thread.currentThread().isInterrupted()) {
                return false;
            }
            cold.subList(0, Math.min(cold.size(), MOST_AT_ONCE)).removeIf(LoopWarmUp::roundShowsSpeed);
            LockSupport.parkNanos(Math.min(round * LONGEST_PAUSE / 20, LONGEST_PAUSE));
        }
        return true;
    }

    private boolean roundShowsSpeed() {
        frame.rows = ROWS;
        for (int call = 0; rounds < LEAST_ROUNDS && call < YARDSTICK_CALLS_PER_ROUND; call++) {
            interpreted.run(frame, slots, 0, COLUMNS);
        }
        interpretedNanos = Math.min(interpretedNanos, leastTime(interpreted));
        boolean isFast = leastTime(compiled) <= MOST_SLOWDOWN * interpretedNanos + SLACK_NANOS && !allocates();
        frame.rows = 0;
        for (int call = 0; call < EMPTY_CALLS_PER_ROUND; call++) {
            compiled.run(frame, slots, 0, COLUMNS);
        }
        return ++rounds > LEAST_ROUNDS && isFast;
    }

    private boolean allocates() {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        compiled.run(frame, slots, 0, COLUMNS);
        return THREADS.getCurrentThreadAllocatedBytes() > before;
    }

    /** The least of a few, since other work can only add to a time. Cold code is run just once. */
    private long leastTime(LoopBody body) {
        long start = System.nanoTime();
        long least = Long.MAX_VALUE;
        for (long before = start, after; before - start < TIMING_PER_ROUND; before = after) {
            body.run(frame, slots, 0, COLUMNS);
            after = System.nanoTime();
            least = Math.min(least, after - before);
        }
        return least;
    }
}

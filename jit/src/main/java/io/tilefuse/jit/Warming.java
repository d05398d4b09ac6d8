package io.tilefuse.jit;

import io.tilefuse.jit.interpreter.InterpretedLoop;
import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.run.Body;
import io.tilefuse.jit.run.Frame;
import io.tilefuse.model.Atom;
import io.tilefuse.model.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Runs one compiled loop on made-up cells until HotSpot has optimised it, which only its speed can tell.
 *
 * <p>HotSpot leaves out the paths that it has not seen taken, and goes back to cold code when one is. So the strip has
 * several rows, and a tail.
 */
final class Warming {
    private static final int ROWS = 2;
    private static final int COLUMNS = 12 * 16 + 7;

    /** Cells and scalars lie below this, so that any of them is a safe key for a scatter. */
    private static final int VALUES = 4;

    /** With this strip, enough calls to queue a loop for the optimising compiler. */
    private static final int CALLS_TO_QUEUE = 700;

    private static final int CALLS_PER_ROUND = 25;
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(10);
    private static final long PAUSE = TimeUnit.MILLISECONDS.toNanos(2);

    /** Cold vector code is many times slower than the interpreter, and a hot loop that only copies is about level. */
    private static final double MOST_SLOWDOWN = 1.25;

    private final Body compiled;
    private final Body interpreted;
    private final Frame frame;
    private final int[] slots;
    private long compiledNanos = Long.MAX_VALUE;
    private long interpretedNanos = Long.MAX_VALUE;

    private Warming(Loop loop, Body compiled) {
        this.compiled = compiled;
        this.interpreted = new InterpretedLoop(loop);
        List<Atom> cells = loop.slotCells();
        slots = IntStream.range(0, cells.size()).toArray();
        frame = new Frame(slots.length, slots.length);
        frame.rows = ROWS;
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
    static boolean overtakesInterpreter(Map<Loop, Body> bodies) {
        long start = System.nanoTime();
        List<Warming> cold = new ArrayList<>();
        bodies.forEach((loop, body) -> cold.add(new Warming(loop, body)));
        for (int calls = 0; !cold.isEmpty(); calls += CALLS_PER_ROUND) {
            if (System.nanoTime() - start > PATIENCE || Thread.currentThread().isInterrupted()) {
                return false;
            }
            cold.removeIf(Warming::roundShowsSpeed);
            if (calls > CALLS_TO_QUEUE) {
                LockSupport.parkNanos(PAUSE); // The compiler needs the processor more than more calls.
            }
        }
        return true;
    }

    /** The least times count, since other work can only add to them. */
    private boolean roundShowsSpeed() {
        for (int call = 0; call < CALLS_PER_ROUND; call++) {
            compiledNanos = Math.min(compiledNanos, time(compiled));
            interpretedNanos = Math.min(interpretedNanos, time(interpreted));
        }
        return compiledNanos <= MOST_SLOWDOWN * interpretedNanos;
    }

    private long time(Body body) {
        long start = System.nanoTime();
        body.run(frame, slots, 0, COLUMNS);
        return System.nanoTime() - start;
    }
}

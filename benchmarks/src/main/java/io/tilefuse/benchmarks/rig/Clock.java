package io.tilefuse.benchmarks.rig;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Times work, in milliseconds.
 *
 * @param span how long one series of runs lasts
 * @param patience how long to wait for code to become hot
 */
public record Clock(Duration span, Duration patience) {
    private static final int LEAST_RUNS = 3;
    private static final double NOTABLE_GAIN = 0.95;
    private static final CompilationMXBean COMPILER = ManagementFactory.getCompilationMXBean();

    public static Clock of(boolean quick) {
        return quick
                ? new Clock(Duration.ofMillis(20), Duration.ofMillis(200))
                : new Clock(Duration.ofMillis(300), Duration.ofSeconds(6));
    }

    public static double once(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return millisSince(start);
    }

    public static double millisSince(long start) {
        return (double) (System.nanoTime() - start) / 1e6;
    }

    public static double median(List<Double> times) {
        return times.stream().sorted().toList().get(times.size() / 2);
    }

    /** The median of one series of runs. */
    public double typical(Runnable work) {
        List<Double> times = new ArrayList<>();
        long start = System.nanoTime();
        while (times.size() < LEAST_RUNS || System.nanoTime() - start < span.toNanos()) {
            times.add(once(work));
        }
        return median(times);
    }

    /** The median time of each piece of work. They take turns, so that a change in the machine's load hits all alike. */
    public static double[] inTurns(int rounds, Runnable... works) {
        List<List<Double>> times = Stream.<List<Double>>generate(ArrayList::new)
                .limit(works.length)
                .toList();
        for (int round = 0; round < rounds; round++) {
            for (int n = 0; n < works.length; n++) {
                times.get(n).add(once(works[n]));
            }
        }
        return times.stream().mapToDouble(Clock::median).toArray();
    }

    /** Repeats the work until a series is no faster than the one before, and HotSpot took no core from it. */
    public void settle(Runnable work) {
        long start = System.nanoTime();
        double before;
        double now = typical(work);
        long compiling;
        do {
            before = now;
            long compiled = COMPILER.getTotalCompilationTime();
            now = typical(work);
            compiling = COMPILER.getTotalCompilationTime() - compiled;
        } while ((now < NOTABLE_GAIN * before || compiling > span.toMillis() / 20) && isPatient(start));
    }

    /** Repeats the work until the goal is reached or patience runs out. */
    public void repeatUntil(Runnable work, BooleanSupplier goal) {
        long start = System.nanoTime();
        while (!goal.getAsBoolean() && isPatient(start)) {
            typical(work);
        }
    }

    private boolean isPatient(long start) {
        return System.nanoTime() - start < patience.toNanos();
    }
}

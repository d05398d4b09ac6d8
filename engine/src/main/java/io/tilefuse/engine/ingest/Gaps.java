package io.tilefuse.engine.ingest;

import io.tilefuse.model.axes.Times;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds where a series of even steps skips some, which mostly means that a file is missing. */
final class Gaps {
    /** A step may stray this far from the usual one, as February's does, and still be regular. */
    private static final double SLACK = 0.15;

    private Gaps() {}

    /** Says nothing of a series that is irregular throughout, as satellite scenes are. */
    static Optional<String> note(String axis, Times times) {
        long[] steps = LongStream.range(1, times.size())
                .map(n -> Math.abs(times.get(n) - times.get(n - 1)))
                .toArray();
        long usual =
                Arrays.stream(steps).sorted().skip(steps.length / 2).findFirst().orElse(0);
        long regular = Arrays.stream(steps)
                .filter(step -> Math.abs(step - usual) <= SLACK * usual)
                .count();
        int[] gaps = IntStream.range(0, steps.length)
                .filter(n -> steps[n] > 1.5 * usual)
                .toArray();
        if (gaps.length == 0 || regular < 0.75 * steps.length) {
            return Optional.empty();
        }
        return Optional.of("%s has %s between %s and %s."
                .formatted(
                        axis,
                        gaps.length == 1 ? "a gap" : gaps.length + " gaps, the first",
                        times.spell(gaps[0]),
                        times.spell(gaps[0] + 1L)));
    }
}

package io.tilefuse.ingest.join;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Times;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Points out what is odd about the coordinates of an axis. */
final class AxisNotes {
    /** A step may stray this far from the usual one, as February's does, and still be regular. */
    private static final double SLACK = 0.15;

    private AxisNotes() {}

    static Stream<String> of(Axis axis) {
        return Stream.of(
                        axis.times().flatMap(times -> gaps(axis.name(), times)),
                        axis.times().flatMap(times -> repeats(axis.name(), times)),
                        axis.numbers().filter(all -> axis.isLongitude()).flatMap(all -> seam(axis)))
                .flatMap(Optional::stream);
    }

    private static Optional<String> repeats(String axis, Times times) {
        Set<Long> seen = new HashSet<>();
        return LongStream.range(0, times.size())
                .filter(n -> !seen.add(times.get(n)))
                .mapToObj(n ->
                        "%s has %s more than once, and each of those steps counts.".formatted(axis, times.spell(n)))
                .findFirst();
    }

    private static Optional<String> seam(Axis axis) {
        Numbers all = axis.unwrapped();
        long last = all.size() - 1;
        return Math.abs(all.get(last) - all.get(0)) < Axis.TURN - all.slack(0)
                ? Optional.empty()
                : Optional.of(
                        "%s goes more than once round the globe. Zones, shapes and weights by area count each place once, but a plain mean counts every cell."
                                .formatted(axis.name()));
    }

    /** A skipped step mostly means a missing file. Nothing is said of a series that is irregular throughout, as satellite scenes are. */
    private static Optional<String> gaps(String axis, Times times) {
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

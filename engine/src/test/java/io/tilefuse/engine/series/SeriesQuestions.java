package io.tilefuse.engine.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes up calls along axes, and answers them by listing the cells of every result. */
final class SeriesQuestions {
    private static final List<String> PERIODS =
            List.of("every month", "every 2 months", "every year", "every 10 day", "by month");

    /**
     * What some clauses do to one axis.
     *
     * @param members the offsets that go into each result, of which -1 only ends a run
     * @param full how many cells each result would have if none were lacking
     */
    private record Reach(List<int[]> members, IntToDoubleFunction full, boolean stays) {
        Reach(List<int[]> members, boolean stays) {
            this(
                    members,
                    n -> IntStream.of(members.get(n)).filter(step -> step >= 0).count(),
                    stays);
        }
    }

    private final Random random;
    private final int longestWindow;

    SeriesQuestions(Random random, int longestWindow) {
        this.random = random;
        this.longestWindow = longestWindow;
    }

    /** A call on the first cube or on a series made from it. The second is there for condensers of pairs. */
    NaiveCube next(NaiveCube first, NaiveCube second) {
        NaiveCube operand = first;
        for (int depth = random.nextInt(3); depth > 0; depth--) {
            operand = random.nextInt(4) == 0
                    ? lagged(operand)
                    : condensed(pick(NaiveCondenser::isExact), operand, second, true);
        }
        NaiveCube result = switch (random.nextInt(12)) {
            case 0 -> lagged(operand);
            case 1 -> operand.interpolated();
            default -> condensed(pick(any -> true), operand, second, false);
        };
        return random.nextInt(4) == 0 && result.shape().length > 0 ? trimmed(result) : result;
    }

    private NaiveCondenser pick(Predicate<NaiveCondenser> allowed) {
        return among(Stream.of(NaiveCondenser.values()).filter(allowed).toList());
    }

    private <T> T among(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    private NaiveCube lagged(NaiveCube cube) {
        return cube.lagged(random.nextInt(cube.shape().length), random.nextInt(-13, 14));
    }

    private NaiveCube trimmed(NaiveCube cube) {
        int[] lo = IntStream.of(cube.shape()).map(random::nextInt).toArray();
        int[] shape = IntStream.range(0, lo.length)
                .map(axis -> 1 + random.nextInt(cube.shape()[axis] - lo[axis]))
                .toArray();
        String window = IntStream.range(0, lo.length)
                .mapToObj(axis -> lo[axis] + ":" + (lo[axis] + shape[axis] - 1))
                .collect(Collectors.joining(",", "[", "]"));
        return NaiveCube.tabulate(
                cube.text() + window,
                cube.names(),
                shape,
                cube.dates(),
                place -> cube.at(
                        IntStream.range(0, lo.length).map(n -> place[n] + lo[n]).toArray()));
    }

    private NaiveCube condensed(NaiveCondenser condenser, NaiveCube first, NaiveCube second, boolean keepsAxes) {
        int kind = random.nextInt(keepsAxes ? 3 : 7);
        boolean isRolling = kind < 2 || (kind == 2 && condenser.ranks());
        Set<Integer> along = new TreeSet<>();
        along.add(random.nextInt(3) == 0 ? random.nextInt(first.shape().length) : first.time());
        if (condenser != NaiveCondenser.LONGEST_RUN && random.nextInt(4) == 0 && (isRolling || kind > 2)) {
            along.add(random.nextInt(first.shape().length));
        }
        Map<Integer, Reach> reaches = new TreeMap<>();
        String clauses;
        if (isRolling) {
            int length = 1
                    + random.nextInt(along.size() > 1 || condenser.ranks() || random.nextBoolean() ? 9 : longestWindow);
            boolean centered = random.nextBoolean();
            along.forEach(axis -> reaches.put(axis, rolling(first.shape()[axis], length, centered)));
            clauses = "rolling " + length + (centered ? " centered" : "");
        } else if (kind == 2) {
            int axis = along.iterator().next();
            boolean restarts =
                    axis == first.time() && (random.nextBoolean() || first.shape()[axis] > 10 * longestWindow);
            String period = restarts ? among(PERIODS) : "";
            reaches.put(
                    axis, running(restarts ? first.dates().groups(period) : List.of(range(0, first.shape()[axis]))));
            clauses = "running " + period;
        } else if (kind == 3) {
            int length = 1 + random.nextInt(9);
            along.forEach(axis -> reaches.put(axis, blocks(first.shape()[axis], length)));
            clauses = "every " + length;
        } else {
            along.forEach(axis -> reaches.put(axis, new Reach(List.of(range(0, first.shape()[axis])), false)));
            // With groups, time comes first in the order of the cells.
            boolean groups = kind > 4 && along.iterator().next() == first.time();
            clauses = groups ? among(PERIODS) : "";
            if (groups) {
                reaches.put(first.time(), periods(first.dates(), clauses));
            }
        }
        String axes = along.stream().map(first.names()::get).collect(Collectors.joining(", ", "along (", ") "));
        int amount = random.nextInt(1, 5);
        return switch (random.nextInt(4)) {
            case 0 -> answer(condenser, first, second, axes + clauses + " at least " + amount, reaches, full -> amount);
            case 1 ->
                answer(
                        condenser,
                        first,
                        second,
                        axes + clauses + " at least " + 20 * amount + "%",
                        reaches,
                        full -> Math.max(1, full * amount / 5));
            default -> answer(condenser, first, second, axes + clauses, reaches, full -> isRolling ? full : 0);
        };
    }

    private static int[] range(int from, int to) {
        return IntStream.range(from, to).toArray();
    }

    private static Reach rolling(int extent, int length, boolean centered) {
        int before = centered ? length / 2 : length - 1;
        return new Reach(
                IntStream.range(0, extent)
                        .mapToObj(step -> range(step - before, step - before + length))
                        .toList(),
                step -> length,
                true);
    }

    private static Reach running(List<int[]> groups) {
        Map<Integer, int[]> members = new TreeMap<>();
        for (int[] steps : groups) {
            IntStream.range(0, steps.length)
                    .forEach(n -> members.put(steps[n], withBreaks(Arrays.copyOf(steps, n + 1))));
        }
        return new Reach(List.copyOf(members.values()), true);
    }

    private static Reach blocks(int extent, int length) {
        return new Reach(
                IntStream.iterate(0, first -> first < extent, first -> first + length)
                        .mapToObj(first -> range(first, Math.min(extent, first + length)))
                        .toList(),
                true);
    }

    private static Reach periods(NaiveDates dates, String clause) {
        List<int[]> groups =
                dates.groups(clause).stream().map(SeriesQuestions::withBreaks).toList();
        if (!clause.startsWith("every")) {
            return new Reach(groups, true);
        }
        long[] days = IntStream.range(0, groups.size())
                .mapToLong(n -> dates.length(clause, n))
                .toArray();
        return new Reach(groups, n -> days[n], true);
    }

    private static int[] withBreaks(int[] steps) {
        return IntStream.range(0, steps.length)
                .flatMap(
                        n -> n > 0 && steps[n] > steps[n - 1] + 1 ? IntStream.of(-1, steps[n]) : IntStream.of(steps[n]))
                .toArray();
    }

    private static NaiveCube answer(
            NaiveCondenser condenser,
            NaiveCube first,
            NaiveCube second,
            String clauses,
            Map<Integer, Reach> reaches,
            DoubleUnaryOperator quorum) {
        int[] shape = first.shape().clone();
        reaches.forEach((axis, reach) -> shape[axis] = reach.members().size());
        NaiveCube all = NaiveCube.tabulate("", first.names(), shape, first.dates(), place -> {
            List<int[]> points = List.of(place);
            double full = 1;
            for (Map.Entry<Integer, Reach> reach : reaches.entrySet()) {
                int axis = reach.getKey();
                points = spread(points, axis, reach.getValue().members().get(place[axis]));
                full *= reach.getValue().full().applyAsDouble(place[axis]);
            }
            return condenser.of(
                    points.stream().mapToDouble(first::at).toArray(),
                    points.stream().mapToDouble(second::at).toArray(),
                    quorum.applyAsDouble(full));
        });
        int[] kept = IntStream.range(0, shape.length)
                .filter(axis -> !reaches.containsKey(axis) || reaches.get(axis).stays())
                .toArray();
        return new NaiveCube(
                condenser.call(first.text(), second.text(), clauses),
                IntStream.of(kept).mapToObj(first.names()::get).toList(),
                IntStream.of(kept).map(axis -> shape[axis]).toArray(),
                all.cells(),
                first.dates());
    }

    private static List<int[]> spread(List<int[]> points, int axis, int[] offsets) {
        List<int[]> spread = new ArrayList<>();
        for (int[] point : points) {
            for (int offset : offsets) {
                int[] moved = point.clone();
                moved[axis] = offset;
                spread.add(moved);
            }
        }
        return spread;
    }
}

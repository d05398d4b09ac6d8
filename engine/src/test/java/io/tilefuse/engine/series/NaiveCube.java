package io.tilefuse.engine.series;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * An expression, and the cells that it should have. NaN is a missing one.
 *
 * @param dates those of the axis {@code time}, while it has its original steps
 */
@SuppressWarnings("ArrayRecordComponent")
record NaiveCube(String text, List<String> names, int[] shape, double[] cells, NaiveDates dates) {
    static NaiveCube tabulate(
            String text, List<String> names, int[] shape, NaiveDates dates, ToDoubleFunction<int[]> cellAt) {
        double[] cells = new double[IntStream.of(shape).reduce(1, (a, b) -> a * b)];
        int[] place = new int[shape.length];
        for (int n = 0; n < cells.length; n++) {
            cells[n] = cellAt.applyAsDouble(place);
            for (int axis = shape.length - 1; axis >= 0 && ++place[axis] == shape[axis]; axis--) {
                place[axis] = 0;
            }
        }
        return new NaiveCube(text, names, shape, cells, dates);
    }

    /** Missing past the ends. */
    double at(int[] place) {
        int offset = 0;
        for (int axis = 0; axis < shape.length; axis++) {
            if (place[axis] < 0 || place[axis] >= shape[axis]) {
                return Double.NaN;
            }
            offset = offset * shape[axis] + place[axis];
        }
        return cells[offset];
    }

    double at(int[] place, int axis, int offset) {
        int[] moved = place.clone();
        moved[axis] = offset;
        return at(moved);
    }

    NaiveCube alike(String other, ToDoubleFunction<int[]> cellAt) {
        return tabulate(other, names, shape, dates, cellAt);
    }

    int time() {
        return names.indexOf("time");
    }

    NaiveCube lagged(int axis, int steps) {
        String call =
                "%s(%s, %d along %s)".formatted(steps < 0 ? "lead" : "lag", text, Math.abs(steps), names.get(axis));
        return alike(call, place -> at(place, axis, place[axis] - steps));
    }

    NaiveCube interpolated() {
        int axis = time();
        int[] days = dates.days();
        return alike("interpolate(" + text + " along time)", place -> {
            int before = place[axis];
            int after = place[axis];
            while (before > 0 && Double.isNaN(at(place, axis, before))) {
                before--;
            }
            while (after < days.length - 1 && Double.isNaN(at(place, axis, after))) {
                after++;
            }
            double share =
                    before == after ? 0 : (double) (days[place[axis]] - days[before]) / (days[after] - days[before]);
            return at(place, axis, before) * (1 - share) + at(place, axis, after) * share;
        });
    }
}

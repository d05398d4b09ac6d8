package io.tilefuse.binder.locate;

import static io.tilefuse.model.axes.Axis.TURN;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Numbers;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds cells among coordinates that are numbers. On a longitude axis, all that differ by whole turns are one. */
record NumberLocator(Axis axis, Numbers all) {
    PickedCells find(CoordinateRange choice, boolean nearest) {
        if (choice.isRange()) {
            return range(choice.lo().map(CoordinateKey::number), choice.hi().map(CoordinateKey::number));
        }
        double wanted = choice.key().number();
        if (nearest) {
            return PickedCells.nearest(all, n -> distance(n, wanted)).asPoint();
        }
        return (axis.role() == Axis.Role.OTHER
                        ? PickedCells.where(all, n -> distance(n, wanted) <= rounding(n))
                        : holding(wanted))
                .asPoint();
    }

    /** A point on the edge between two cells, or in both but for rounding, is in the one whose centre is nearer. */
    private PickedCells holding(double point) {
        long nearest = PickedCells.nearest(all, n -> distance(n, point)).offsets()[0];
        return PickedCells.of(
                all,
                holds(nearest, point)
                        ? LongStream.of(nearest)
                        : Coordinates.listing(all.size())
                                .filter(n -> holds(n, point))
                                .limit(1));
    }

    private boolean holds(long n, double point) {
        double lower = all.start(n) - rounding(n);
        double upper = all.end(n) + rounding(n);
        return axis.isLongitude() ? past(lower, point) <= upper - lower : lower <= point && point <= upper;
    }

    private PickedCells range(Optional<Double> lo, Optional<Double> hi) {
        if (axis.isLongitude() && lo.isPresent() && hi.isPresent()) {
            return eastward(lo.get(), hi.get());
        }
        double a = lo.map(this::withinData).orElse(Double.NEGATIVE_INFINITY);
        double b = hi.map(this::withinData).orElse(Double.POSITIVE_INFINITY);
        return PickedCells.where(
                all, n -> all.get(n) >= Math.min(a, b) - rounding(n) && all.get(n) <= Math.max(a, b) + rounding(n));
    }

    /** A longitude as the data spell it, if they have it. */
    private double withinData(double bound) {
        double west = Math.min(all.get(0), all.get(all.size() - 1));
        double east = Math.max(all.get(0), all.get(all.size() - 1));
        double turned = west + past(west, bound);
        return axis.isLongitude() && (bound < west || bound > east) && turned <= east ? turned : bound;
    }

    /** Cells on both sides of the data's seam come in one run, whose longitudes rise from the western bound. */
    private PickedCells eastward(double west, double east) {
        double width = east >= west ? east - west : past(west, east);
        LongToDoubleFunction ahead = n -> past(west - rounding(n), all.get(n)) - rounding(n);
        PickedCells inOrder = PickedCells.where(all, n -> ahead.applyAsDouble(n) <= width + rounding(n));
        double[] turns = LongStream.of(inOrder.offsets())
                .mapToDouble(n -> Math.rint((west + ahead.applyAsDouble(n) - all.get(n)) / TURN) + 0.0)
                .toArray();
        if (DoubleStream.of(turns).distinct().count() <= 1) {
            return inOrder;
        }
        // Data may hold their seam twice, as 0 and as 360.
        TreeMap<Double, Integer> byLongitude = new TreeMap<>();
        for (int n = 0; n < turns.length; n++) {
            long offset = inOrder.offsets()[n];
            double longitude = all.get(offset) + turns[n] * TURN;
            double slack = all.slack(offset);
            if (byLongitude
                    .subMap(longitude - slack, true, longitude + slack, true)
                    .isEmpty()) {
                byLongitude.put(longitude, n);
            }
        }
        int[] kept = byLongitude.values().stream().mapToInt(Integer::intValue).toArray();
        long[] offsets = IntStream.of(kept).mapToLong(n -> inOrder.offsets()[n]).toArray();
        return new PickedCells(
                offsets,
                all.pick(offsets.length, n -> offsets[(int) n]).moved(n -> turns[kept[(int) n]] * TURN),
                false);
    }

    private double distance(long n, double point) {
        return Math.abs(axis.isLongitude() ? Math.IEEEremainder(all.get(n) - point, TURN) : all.get(n) - point);
    }

    /** How far east of one longitude another lies. */
    private static double past(double from, double to) {
        return to - from - TURN * Math.floor((to - from) / TURN);
    }

    /** How far a coordinate may be from the decimal that it was meant to be. */
    private double rounding(long n) {
        double magnitude = Math.max(Math.abs(all.get(n)), Math.abs(all.get(0)));
        return Math.min(all.slack(n), all.wereFloats() ? Math.ulp((float) magnitude) : Math.max(1, magnitude) * 1e-11);
    }
}

package io.tilefuse.optimizer.locate;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Listed;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.type.Atom;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Finds cells among coordinates that are numbers. On a longitude axis, all that differ by whole turns are one. */
record NumberLocator(Axis axis, Numbers all) {
    private static final double TURN = 360;

    Pick find(Choice choice, boolean nearest) {
        if (choice.isRange()) {
            return range(choice.lo().map(Key::number), choice.hi().map(Key::number));
        }
        double wanted = choice.key().number();
        if (nearest) {
            return Pick.nearest(all, n -> distance(n, wanted)).asPoint();
        }
        return (axis.role() == Axis.Role.OTHER
                        ? Pick.where(all, n -> distance(n, wanted) <= rounding(n))
                        : holding(wanted))
                .asPoint();
    }

    /** Cells meet half way between their centres, and the two at the ends reach as far out as in. */
    private Pick holding(double point) {
        long last = all.size() - 1;
        long n = Pick.nearest(all, k -> distance(k, point)).offsets()[0];
        double width = last == 0
                ? Math.abs(all.spacing().orElse(0))
                : Math.max(
                        Math.abs(all.get(n) - all.get(Math.max(0, n - 1))),
                        Math.abs(all.get(n) - all.get(Math.min(last, n + 1))));
        boolean held = distance(n, point) <= width / 2 + rounding(n) && !inGap(point);
        return Pick.of(all, held ? LongStream.of(n) : LongStream.empty());
    }

    private boolean inGap(double point) {
        return axis.isLongitude()
                && Gap.among(Coordinates.listing(all.size())
                                .mapToDouble(all::get)
                                .sorted()
                                .toArray())
                        .filter(gap -> gap.holds(point))
                        .isPresent();
    }

    private Pick range(Optional<Double> lo, Optional<Double> hi) {
        if (axis.isLongitude() && lo.isPresent() && hi.isPresent()) {
            return eastward(lo.get(), hi.get());
        }
        double a = lo.map(this::withinData).orElse(Double.NEGATIVE_INFINITY);
        double b = hi.map(this::withinData).orElse(Double.POSITIVE_INFINITY);
        return Pick.where(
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
    private Pick eastward(double west, double east) {
        double width = east >= west ? east - west : past(west, east);
        LongToDoubleFunction ahead = n -> past(west - rounding(n), all.get(n)) - rounding(n);
        Pick inOrder = Pick.where(all, n -> ahead.applyAsDouble(n) <= width + rounding(n));
        double[] turns = LongStream.of(inOrder.offsets())
                .mapToDouble(n -> Math.rint((west + ahead.applyAsDouble(n) - all.get(n)) / TURN) + 0.0)
                .toArray();
        if (DoubleStream.of(turns).distinct().count() <= 1) {
            return inOrder;
        }
        // Data may hold their seam twice, as 0 and as 360.
        TreeMap<Double, Long> byLongitude = new TreeMap<>();
        for (int n = 0; n < turns.length; n++) {
            byLongitude.putIfAbsent(all.get(inOrder.offsets()[n]) + turns[n] * TURN, inOrder.offsets()[n]);
        }
        return new Pick(
                byLongitude.values().stream().mapToLong(Long::longValue).toArray(),
                new Listed(
                        all.type(),
                        byLongitude.keySet().stream()
                                .mapToDouble(Double::doubleValue)
                                .toArray()),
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
        return Math.min(
                all.slack(n), all.type() == Atom.FLOAT ? Math.ulp((float) magnitude) : Math.max(1, magnitude) * 1e-11);
    }
}

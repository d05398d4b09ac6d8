package io.tilefuse.model.axes;

import io.tilefuse.api.type.Atom;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The cells of a map's axis that records no bounds. They meet half way, and those at the ends reach as far out
 * as in. But rows that stop short of both poles by less than a step, as a Gaussian grid's do, reach them.
 */
final class ImpliedBounds {
    private static final double POLE = 90;

    /** A Gaussian grid's last row is about 0.76 steps from its pole. */
    private static final double NEAR_POLE = 0.9;

    private ImpliedBounds() {}

    /** Empty if there is only one centre, or one comes twice. */
    static Optional<CellBounds<Numbers>> of(ListedNumbers centres, Axis axis) {
        boolean longitudes = axis.isLongitude();
        double[] given = valuesOf(longitudes ? unwrapped(centres) : centres);
        double[] rising = given.clone();
        Arrays.sort(rising);
        int last = rising.length - 1;
        if (last == 0 || !isInOrder(rising)) {
            return Optional.empty();
        }
        double[] edges = new double[last + 2];
        for (int n = 1; n <= last; n++) {
            edges[n] = (rising[n - 1] + rising[n]) / 2;
        }
        Optional<LongitudeGap> gap = longitudes ? LongitudeGap.among(rising) : Optional.empty();
        // With a gap in the middle, the two ends are neighbours.
        edges[last + 1] = gap.isPresent() ? (rising[last] + rising[0] + Axis.TURN) / 2 : 2 * rising[last] - edges[last];
        edges[0] = gap.isPresent() ? edges[last + 1] - Axis.TURN : 2 * rising[0] - edges[1];
        if (axis.isLatitude()
                && last > 1
                && rising[0] + POLE < NEAR_POLE * (rising[1] - rising[0])
                && POLE - rising[last] < NEAR_POLE * (rising[last] - rising[last - 1])) {
            edges[0] = Math.min(edges[0], -POLE);
            edges[last + 1] = Math.max(edges[last + 1], POLE);
        }

        double[] lower = new double[given.length];
        double[] upper = new double[given.length];
        int beforeGap = gap.map(LongitudeGap::after).orElse(last + 1);
        for (int n = 0; n <= last; n++) {
            int place = rising[n] == given[n] ? n : Arrays.binarySearch(rising, given[n]);
            double turn = given[n] - centres.get(n);
            lower[n] = (place == beforeGap + 1 ? gap.orElseThrow().to() : edges[place]) - turn;
            upper[n] = (place == beforeGap ? gap.orElseThrow().from() : edges[place + 1]) - turn;
        }
        return Optional.of(
                new CellBounds<>(new ListedNumbers(Atom.DOUBLE, lower), new ListedNumbers(Atom.DOUBLE, upper)));
    }

    /** Whether the centres have bounds, which are the implied ones but for rounding. */
    static boolean areThoseOf(ListedNumbers centres, Axis axis) {
        // No cell reaches past a pole.
        double most = axis.isLatitude() ? POLE : Double.POSITIVE_INFINITY;
        return centres.bounds()
                .flatMap(own -> of(centres, axis))
                .map(centres::within)
                .filter(implied -> LongStream.range(0, centres.size())
                        .allMatch(n -> Math.max(
                                        Math.abs(Math.max(centres.start(n), -most) - Math.max(implied.start(n), -most)),
                                        Math.abs(Math.min(centres.end(n), most) - Math.min(implied.end(n), most)))
                                <= centres.slack(n)))
                .isPresent();
    }

    /** The longitudes moved by whole turns, if they are out of order and that is all it takes to put them in order. */
    static ListedNumbers unwrapped(ListedNumbers longitudes) {
        double[] values = valuesOf(longitudes);
        if (isInOrder(values)) {
            return longitudes;
        }
        double[] turns = new double[values.length];
        for (int n = 1; n < values.length; n++) {
            turns[n] = Axis.TURN * Math.rint((values[n - 1] - values[n]) / Axis.TURN);
            values[n] += turns[n];
        }
        return isInOrder(values) ? longitudes.moved(n -> turns[(int) n]) : longitudes;
    }

    private static double[] valuesOf(ListedNumbers numbers) {
        double[] values = new double[(int) numbers.size()];
        for (int n = 0; n < values.length; n++) {
            values[n] = numbers.get(n);
        }
        return values;
    }

    private static boolean isInOrder(double[] values) {
        double direction = values[values.length - 1] - values[0];
        for (int n = 1; n < values.length; n++) {
            if (!((values[n] - values[n - 1]) * direction > 0)) {
                return false;
            }
        }
        return true;
    }
}

package io.tilefuse.model.axes;

import io.tilefuse.model.type.Atom;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;

/** The cells of a map's axis that records no bounds. They meet half way, and those at the ends reach as far out as in. */
final class ImpliedBounds {
    private ImpliedBounds() {}

    /** Empty if there is only one centre, or one comes twice. */
    static Optional<CellBounds<Numbers>> of(Listed centres, boolean longitudes) {
        LongToDoubleFunction turns = longitudes ? turns(centres) : n -> 0;
        double[] given = new double[(int) centres.size()];
        Arrays.setAll(given, n -> centres.get(n) + turns.applyAsDouble(n));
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
        Optional<Gap> gap = longitudes ? Gap.among(rising) : Optional.empty();
        // With a gap in the middle, the two ends are neighbours.
        edges[last + 1] = gap.isPresent() ? (rising[last] + rising[0] + Axis.TURN) / 2 : 2 * rising[last] - edges[last];
        edges[0] = gap.isPresent() ? edges[last + 1] - Axis.TURN : 2 * rising[0] - edges[1];

        double[] lower = new double[given.length];
        double[] upper = new double[given.length];
        for (int n = 0; n <= last; n++) {
            int place = Arrays.binarySearch(rising, given[n]);
            double turn = turns.applyAsDouble(n);
            lower[n] = (gap.isPresent() && gap.get().after() == place - 1
                            ? gap.get().to()
                            : edges[place])
                    - turn;
            upper[n] =
                    (gap.isPresent() && gap.get().after() == place ? gap.get().from() : edges[place + 1]) - turn;
        }
        return Optional.of(new CellBounds<>(new Listed(Atom.DOUBLE, lower), new Listed(Atom.DOUBLE, upper)));
    }

    /** Whether the centres have bounds, which are the implied ones but for rounding. */
    static boolean areThoseOf(Listed centres, boolean longitudes) {
        return centres.bounds()
                .flatMap(own -> of(centres, longitudes)
                        .filter(implied -> LongStream.range(0, centres.size())
                                .allMatch(n -> Math.max(
                                                Math.abs(own.lower().get(n)
                                                        - implied.lower().get(n)),
                                                Math.abs(own.upper().get(n)
                                                        - implied.upper().get(n)))
                                        <= centres.slack(n))))
                .isPresent();
    }

    /** The whole turns that put each longitude in order, if they are not and that is all it takes. Otherwise zeros. */
    static LongToDoubleFunction turns(Listed longitudes) {
        double[] values = new double[(int) longitudes.size()];
        Arrays.setAll(values, longitudes::get);
        if (isInOrder(values)) {
            return n -> 0;
        }
        double[] turns = new double[values.length];
        for (int n = 1; n < values.length; n++) {
            turns[n] = Axis.TURN * Math.rint((values[n - 1] - values[n]) / Axis.TURN);
            values[n] += turns[n];
        }
        return isInOrder(values) ? n -> turns[(int) n] : n -> 0;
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

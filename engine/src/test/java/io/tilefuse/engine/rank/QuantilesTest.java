package io.tilefuse.engine.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With too little room for the values, the answers are those of sorting them all. */
class QuantilesTest {
    private static final int LONGEST = 3000;
    private static final double[] FRACTIONS = {0, 0.001, 0.35, 0.5, 0.9, 1};

    /** Each lane's values in turn, and how often they were asked for. */
    private static final class Lanes implements LaneScan {
        private final double[][] values;
        private int scans;

        Lanes(double[]... values) {
            this.values = values;
        }

        @Override
        public void run(Receiver receiver) {
            scans++;
            for (int lane = 0; lane < values.length; lane++) {
                int[] lanes = new int[values[lane].length];
                Arrays.fill(lanes, lane);
                receiver.take(
                        lanes,
                        DoubleStream.of(values[lane]).mapToLong(OrderedKeys::of).toArray(),
                        lanes.length);
            }
        }

        double[] quantiles(double fraction, long bytes) {
            scans = 0;
            return Quantiles.of(this, fraction, values.length, LONGEST, bytes);
        }
    }

    private static Lanes awkward() {
        Random random = new Random(8);
        return new Lanes(Stream.<DoubleSupplier>of(
                        random::nextGaussian,
                        () -> random.nextInt(10) < 8 ? 0 : random.nextDouble(),
                        () -> random.nextInt(2) - 0.5,
                        () -> 7,
                        () -> 1 + random.nextInt(40) * Math.ulp(1.0),
                        () -> Math.scalb(random.nextGaussian(), random.nextInt(2000) - 1000),
                        () -> random.nextInt(500) == 0 ? -1e300 : 280 + random.nextFloat())
                .flatMap(draw -> IntStream.of(1, 2, 101, LONGEST)
                        .mapToObj(length ->
                                DoubleStream.generate(draw).limit(length).toArray()))
                .toArray(double[][]::new));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1 << 10, 1 << 14, 1 << 18, 1 << 20})
    void agreesWithSortingWhateverTheRoom(long bytes) {
        Lanes lanes = awkward();
        for (double fraction : FRACTIONS) {
            double[] found = lanes.quantiles(fraction, bytes);
            for (int lane = 0; lane < found.length; lane++) {
                assertThat(found[lane])
                        .as("lane %d at %s", lane, fraction)
                        .isCloseTo(bySorting(lanes.values[lane], fraction), withinPercentage(1e-10));
            }
            assertThat(found).containsExactly(lanes.quantiles(fraction, 1 << 20));
        }
    }

    private static double bySorting(double[] values, double fraction) {
        double[] sorted = DoubleStream.of(values).sorted().toArray();
        double rank = fraction * (sorted.length - 1);
        double share = rank - Math.floor(rank);
        return sorted[(int) rank] * (1 - share) + sorted[(int) Math.ceil(rank)] * share;
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1 << 20})
    void anEmptyLaneHasNoneAndInfinitiesAreValues(long bytes) {
        double infinity = Double.POSITIVE_INFINITY;
        Lanes lanes = new Lanes(
                new double[0], new double[] {infinity, 3, -infinity}, new double[] {infinity, 1}, new double[] {
                    Double.MAX_VALUE, -Double.MAX_VALUE
                });
        assertThat(lanes.quantiles(0.5, bytes)).containsExactly(Double.NaN, 3, infinity, 0);
    }

    @Test
    void scansOnceIfAllFitsAndAFewTimesIfNot() {
        Lanes smooth = new Lanes(new Random(1).doubles(LONGEST, 250, 300).toArray());
        smooth.quantiles(0.9, LONGEST * Long.BYTES);
        assertThat(smooth.scans).isEqualTo(1);
        smooth.quantiles(0.9, 1024 * Long.BYTES);
        assertThat(smooth.scans).isEqualTo(3);

        Lanes dry = new Lanes(
                IntStream.range(0, LONGEST).mapToDouble(n -> n % 9 == 0 ? n : 0).toArray());
        assertThat(dry.quantiles(0.5, 1024 * Long.BYTES)).containsExactly(0);
        assertThat(dry.scans).isLessThanOrEqualTo(4);
    }
}

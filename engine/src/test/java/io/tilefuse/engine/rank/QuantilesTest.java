package io.tilefuse.engine.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tree.Mode;
import io.tilefuse.model.tree.OrderStatistic;
import io.tilefuse.model.tree.Quantile;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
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
        private Atom type = Atom.DOUBLE;
        private int scans;

        Lanes(double[]... values) {
            this.values = values;
        }

        @Override
        public void run(Consumer<LaneTile> receiver) {
            scans++;
            for (int lane = 0; lane < values.length; lane++) {
                receiver.accept(new OneLane(channel(values[lane]), lane));
            }
        }

        private Channel channel(double[] numbers) {
            Channel channel = Channel.allocate(type, numbers.length);
            for (int n = 0; n < numbers.length; n++) {
                channel.set(n, type.fromDouble(numbers[n]));
            }
            return channel;
        }

        double[] quantiles(double fraction, long bytes) {
            scans = 0;
            return Quantiles.of(this, fraction, values.length, bytes);
        }

        double[] held(OrderStatistic statistic) {
            return new HeldLanes(type, values.length, LONGEST)
                    .statistics(this, List.of(statistic), values.length)
                    .get(0);
        }

        double[] held(double fraction) {
            scans = 0;
            return held(new Quantile(fraction));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1 << 24})
    void modesAgreeWithCountingWhateverTheRoom(long bytes) {
        Lanes lanes = awkward();
        double[] byCounting = Stream.of(lanes.values)
                .mapToDouble(lane -> Collections.max(
                                DoubleStream.of(lane)
                                        .boxed()
                                        .collect(Collectors.groupingBy(
                                                value -> value, TreeMap::new, Collectors.counting()))
                                        .entrySet(),
                                Map.Entry.comparingByValue())
                        .getKey())
                .toArray();
        assertThat(Modes.of(lanes, byCounting.length, bytes)).containsExactly(byCounting);
        assertThat(lanes.scans > 1).isEqualTo(bytes == 0);
        assertThat(lanes.held(new Mode())).containsExactly(byCounting);
    }

    private record OneLane(Channel values, int lane) implements LaneScan.LaneTile {
        @Override
        public void forEachRow(LaneScan.RowVisitor visitor) {
            visitor.visit(0, 1, lane, 0, values.length());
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
            assertThat(found).containsExactly(lanes.held(fraction));
        }
    }

    @Test
    void heldFloatsAgreeWithSortingAndLeaveOutNan() {
        Random random = new Random(19);
        for (int round = 0; round < 300; round++) {
            int distinct = 1 << random.nextInt(16);
            double[] values = random.ints(1 + random.nextInt(LONGEST), -distinct, distinct)
                    .mapToDouble(whole -> whole / 8.0)
                    .toArray();
            double[] withGaps = DoubleStream.of(values)
                    .map(value -> random.nextInt(5) == 0 ? Double.NaN : value)
                    .toArray();
            withGaps[0] = values[0];
            Lanes lanes = new Lanes(values, withGaps);
            lanes.type = Atom.FLOAT;
            double fraction = random.nextInt(101) / 100.0;
            double[] present =
                    DoubleStream.of(withGaps).filter(Double::isFinite).toArray();
            assertThat(lanes.held(fraction))
                    .as("round %d", round)
                    .containsExactly(
                            new double[] {bySorting(values, fraction), bySorting(present, fraction)}, within(1e-9));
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
        assertThat(lanes.held(0.5)).containsExactly(Double.NaN, 3, infinity, 0);
    }

    @Test
    void scansOnceIfAllFitsAndAFewTimesIfNot() {
        Lanes smooth = new Lanes(new Random(1).doubles(LONGEST, 250, 300).toArray());
        smooth.held(0.9);
        assertThat(smooth.scans).isEqualTo(1);
        smooth.quantiles(0.9, 1024 * Long.BYTES);
        assertThat(smooth.scans).isEqualTo(3);

        Lanes dry = new Lanes(
                IntStream.range(0, LONGEST).mapToDouble(n -> n % 9 == 0 ? n : 0).toArray());
        assertThat(dry.quantiles(0.5, 1024 * Long.BYTES)).containsExactly(0);
        assertThat(dry.scans).isLessThanOrEqualTo(4);
    }
}

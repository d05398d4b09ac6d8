package io.tilefuse.binder.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.space.Domain;
import java.awt.geom.Path2D;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CoverageTest {
    private static final Ruler UNITS = ruler("", 0.5, 1.5, 2.5, 3.5, 4.5);
    private static final Ruler GLOBE = ruler(Axis.EAST, 30, 90, 150, 210, 270, 330);

    private static Ruler ruler(String unit, double... centres) {
        return new Ruler(
                new Axis("a", Axis.Role.X, unit, Optional.of(new ListedNumbers(Atom.DOUBLE, centres)), Map.of()));
    }

    private static double[] box(double west, double south, double east, double north) {
        return new double[] {west, south, east, south, east, north, west, north};
    }

    private static Figure polygon(double[]... rings) {
        return new Figure(true, List.of(rings));
    }

    /** The rows in the array's order, with a space between them. */
    private static String drawn(Ruler x, Ruler y, boolean periodic, boolean touched, Figure... figures) {
        char[][] rows = new char[y.size()][x.size()];
        Stream.of(rows).forEach(row -> Arrays.fill(row, '.'));
        for (RowRun run : new Coverage(List.of(figures), x, y, periodic, touched).runs()) {
            Arrays.fill(rows[run.row()], run.lo(), run.hi() + 1, '#');
        }
        return Stream.of(rows).map(String::new).collect(Collectors.joining(" "));
    }

    private static String drawn(boolean touched, Figure... figures) {
        return drawn(UNITS, UNITS, false, touched, figures);
    }

    private static String alongTheEquator(Ruler longitudes, boolean touched, double west, double east) {
        return drawn(longitudes, ruler(Axis.NORTH, 0), true, touched, polygon(box(west, -1, east, 1)));
    }

    @Test
    void aHoleIsLeftOutButAnIslandInItIsNot() {
        assertThat(drawn(false, polygon(box(0, 0, 5, 5), box(1, 1, 4, 4)), polygon(box(2, 2, 3, 3))))
                .isEqualTo("##### #...# #.#.# #...# #####");
    }

    @Test
    void neighboursShareNoCentre() {
        assertThat(drawn(false, polygon(box(0.5, 0.5, 2.5, 2.5)))).isEqualTo("..... .##.. .##.. ..... .....");
        assertThat(drawn(false, polygon(box(2.5, 0.5, 9, 2.5)))).isEqualTo("..... ...## ...## ..... .....");
    }

    @Test
    void anOutlineTouchesWhatItEnters() {
        assertThat(drawn(true, polygon(box(1, 1, 3, 2.1)))).isEqualTo("..... .##.. .##.. ..... .....");
        assertThat(drawn(true, polygon(box(3.1, 0.1, 3.2, 0.2)))).isEqualTo("...#. ..... ..... ..... .....");
    }

    @Test
    void linesAndPointsCoverWhatTheyTouch() {
        Figure line = new Figure(false, List.of(new double[] {0.5, 0.2, 3.5, 1.8}));
        assertThat(drawn(false, line, new Figure(false, List.of(new double[] {4, 4}))))
                .isEqualTo("##... ..##. ..... ..... ....#");
    }

    @Test
    void longitudesComeRound() {
        assertThat(alongTheEquator(GLOBE, false, -40, 40)).isEqualTo("#....#");
        assertThat(alongTheEquator(GLOBE, false, -220, -140)).isEqualTo("..##..");
        assertThatThrownBy(() -> alongTheEquator(GLOBE, false, 350_000, 360_000))
                .hasMessageContaining("not longitudes");
    }

    @Test
    void theCellsBesideAGapDoNotReachAcrossIt() {
        Ruler europe = ruler(Axis.EAST, 0, 10, 20, 340, 350);
        assertThat(alongTheEquator(europe, true, 40, 300)).isEqualTo(".....");
        assertThat(alongTheEquator(europe, true, 24, 336)).isEqualTo("..##.");
        assertThat(DoubleStream.of(24, 26, -26, -24, -4).mapToInt(x -> europe.offsetAt(europe.wrapped(x))))
                .containsExactly(2, -1, -1, 3, 0);
    }

    @Test
    void randomPolygonsHoldTheCentresThatAwtFindsInThem() {
        Random random = new Random(8);
        for (int round = 0; round < 200; round++) {
            Ruler x = uneven(random, 17);
            Ruler y = uneven(random, 13);
            double[] ring = random.doubles(2L * random.nextInt(3, 9), -0.2, 1.2).toArray();
            Path2D outline = new Path2D.Double(Path2D.WIND_EVEN_ODD);
            outline.moveTo(ring[0], ring[1]);
            IntStream.range(1, ring.length / 2).forEach(n -> outline.lineTo(ring[2 * n], ring[2 * n + 1]));
            Domain window = Domain.parse("[2:11,3:14]");
            byte[] mask = (byte[]) new Coverage(List.of(polygon(ring)), x, y, false, false)
                    .mask()
                    .tiles(window)
                    .get(0)
                    .load()
                    .channel(0)
                    .values();
            for (int n = 0; n < window.extent(0) * window.extent(1); n++) {
                assertThat(mask[n] == 1)
                        .as("round %d, cell %d", round, n)
                        .isEqualTo(outline.contains(x.centre(x.turn(3 + n % 12)), y.centre(y.turn(2 + n / 12))));
            }
        }
    }

    private static Ruler uneven(Random random, int size) {
        boolean falls = random.nextBoolean();
        return ruler(
                "",
                random.doubles(size)
                        .sorted()
                        .map(centre -> falls ? 1 - centre : centre)
                        .toArray());
    }
}

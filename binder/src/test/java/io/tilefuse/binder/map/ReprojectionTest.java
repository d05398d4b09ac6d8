package io.tilefuse.binder.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.RegularNumbers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A polygon must cover just the cells whose centres, carried back into its own system, are inside it. */
class ReprojectionTest {
    private static final int SIDE = 31;

    private record Grid(Crs crs, Axis x, Axis y) {
        static Grid of(String system, double west, double east, double south, double north) {
            Crs crs = ReferenceSystems.parse(system);
            return new Grid(
                    crs, axis(ReferenceSystems.isGeographic(crs) ? Axis.EAST : "", west, east), axis("", south, north));
        }

        static Axis axis(String unit, double first, double last) {
            return new Axis(
                    "a",
                    Axis.Role.X,
                    unit,
                    Optional.of(new RegularNumbers(first, (last - first) / (SIDE - 1), SIDE)),
                    Map.of());
        }

        BitSet covered(Figure figure, Crs from) {
            Figure carried = new Reprojection(Transform.between(from, crs), x).apply(figure);
            BitSet cells = new BitSet();
            new Coverage(List.of(carried), new Ruler(x), new Ruler(y), x.isLongitude(), false)
                    .runs()
                    .forEach(run -> cells.set(run.row() * SIDE + run.lo(), run.row() * SIDE + run.hi() + 1));
            return cells;
        }

        BitSet inside(Figure figure, Crs from) {
            Transform back = Transform.between(crs, from);
            BitSet cells = new BitSet();
            for (int n = 0; n < SIDE * SIDE; n++) {
                double[] at = back.apply(
                        x.numbers().orElseThrow().get(n % SIDE),
                        y.numbers().orElseThrow().get(n / SIDE));
                // A pole and the date line are on the outline of a polygon that holds them.
                double within = ReferenceSystems.isGeographic(from) ? 1 - 1e-12 : 1;
                cells.set(
                        n,
                        DoubleStream.of(0, back.period())
                                .anyMatch(turn -> figure.holds(at[0] * within + turn, at[1] * within)));
            }
            return cells;
        }
    }

    private static double[] box(double west, double east, double south, double north) {
        return new double[] {west, south, east, south, east, north, west, north};
    }

    private static Figure polygon(double[]... rings) {
        return new Figure(true, List.of(rings));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EPSG:32618 | 1e5 | 9e5 | 1e6 | 9e6
            EPSG:32601 | -2e6 | 3e6 | -9e6 | 11e6
            EPSG:3031 | -4.5e6 | 4.5e6 | -4.5e6 | 4.5e6
            EPSG:3413 | -6e6 | 6e6 | -6e6 | 6e6
            EPSG:3035 | -8e6 | 17e6 | -9e6 | 15e6
            EPSG:3857 | 1e5 | 399e5 | -15e6 | 15e6
            EPSG:5070 | -15e6 | 15e6 | -5e6 | 15e6
            EPSG:3347 | 0 | 12e6 | 0 | 9e6
            EPSG:8859 | -17e6 | 17e6 | -8.3e6 | 8.3e6
            ESRI:54008 | -19.9e6 | 19.9e6 | -9.9e6 | 9.9e6
            EPSG:4269 | 3 | 351 | -88 | 88
            EPSG:27200 | 2e6 | 3e6 | 5.3e6 | 6.8e6
            EPSG:5514 | -9e5 | -2e5 | -13e5 | -9e5
            +proj=geos +h=35785831 +lon_0=140.7 +datum=WGS84 | -5.5e6 | 5.5e6 | -5.5e6 | 5.5e6
            +proj=ortho +lat_0=60 +datum=WGS84 | -6.5e6 | 6.5e6 | -6.5e6 | 6.5e6
            +proj=ob_tran +o_proj=longlat +o_lat_p=6.08 +lon_0=13.08 +datum=WGS84 | 152.72 | 207.28 | -27.72 | 14.52
            +proj=ob_tran +o_proj=longlat +o_lat_p=6.55 +lon_0=180 +datum=WGS84 | -28.82 | 22.66 | -24.2 | 33.88
            +proj=ob_tran +o_proj=longlat +o_lat_p=40 +lon_0=10 +datum=WGS84 | 1 | 349 | -87 | 87
            """)
    void shapesInDegreesCoverTheRightCells(String system, double west, double east, double south, double north) {
        Grid grid = Grid.of(system, west, east, south, north);
        List<Figure> figures = new ArrayList<>(List.of(
                polygon(box(-180, 180, -90, -70.1)),
                polygon(box(-180, 180, 66.5, 90)),
                polygon(box(-180, 180, -90, 90)),
                polygon(box(-180, 180, -60.1, 80.1), box(-30.1, 50.1, -20.1, 50.1)),
                polygon(box(160.1, 200.1, -50.1, 70.1)),
                polygon(box(100.1, 112.1, -45.1, 45.1))));
        Random random = new Random(system.hashCode());
        for (int n = 0; n < 2; n++) {
            figures.add(polygon(random.doubles(4)
                    .flatMap(share -> DoubleStream.of(358 * share - 179, random.nextDouble(-89, 89)))
                    .toArray()));
        }
        for (Figure figure : figures) {
            assertThat(grid.covered(figure, ReferenceSystems.WGS84))
                    .as("figure %d", figures.indexOf(figure))
                    .isEqualTo(grid.inside(figure, ReferenceSystems.WGS84));
        }
    }

    @ParameterizedTest
    @CsvSource({"EPSG:4326, 3, 351, 31, 89", "EPSG:3857, -19e6, 19e6, 4e6, 19e6", "EPSG:8857, -17e6, 17e6, 4e6, 8.3e6"})
    void aRingAroundAPoleMayHaveAHole(String system, double west, double east, double south, double north) {
        Grid grid = Grid.of(system, west, east, south, north);
        Figure ring = polygon(box(-3e6, 3.1e6, -3.2e6, 3.3e6), box(-1e6, 1.1e6, -1.2e6, 1.3e6));
        Crs polar = ReferenceSystems.ofCode(3413);
        assertThat(grid.covered(ring, polar))
                .isEqualTo(grid.inside(ring, polar))
                .isNotEqualTo(new BitSet());
    }

    @Test
    void aLineOverTheCutTouchesOnlyTheEndsOfTheMap() {
        Figure line = new Figure(false, List.of(new double[] {175, 0, 185, 0}));
        assertThat(Grid.of("EPSG:8857", -17e6, 17e6, -8e6, 8e6).covered(line, ReferenceSystems.WGS84).stream())
                .containsExactly(15 * SIDE, 16 * SIDE - 1);
    }

    @Test
    void cellsAtTheRimOfTheGlobeHaveAnArea() {
        Grid world = Grid.of("ESRI:54009", -18e6, 18e6, -9e6, 9e6);
        TiledArray areas = CellAreas.projected(new Ruler(world.x()), new Ruler(world.y()), world.crs());
        double[] all =
                (double[]) areas.tiles(areas.domain()).get(0).load().channel(0).values();
        assertThat(DoubleStream.of(all).sum()).isCloseTo(5.1e14, withinPercentage(3));
    }

    @Test
    void metresAreNotTakenForDegrees() {
        Grid grid = Grid.of("EPSG:32618", 1e5, 9e5, 1e6, 9e6);
        assertThatThrownBy(() -> grid.covered(polygon(box(2e5, 3e5, 2e6, 3e6)), ReferenceSystems.WGS84))
                .hasMessageContaining("no place on the globe");
    }
}

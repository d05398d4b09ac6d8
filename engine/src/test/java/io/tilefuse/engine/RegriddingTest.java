package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tilefuse.api.Import;
import io.tilefuse.engine.queries.ZarrFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A smooth field over the globe goes into awkward systems and comes back, and a window of a large map reads little. */
class RegriddingTest {
    private static final String FIELD =
            "sin(coord(g, lat) / 57.29578) + cos(coord(g, lat) / 57.29578) * cos(coord(g, lon) / 57.29578 - 1)";

    private static Fixture database;

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        database = new Fixture(
                folder.resolve("db"), Settings.defaults().withThreads(3).withReuseBytes(0));
        Path store = folder.resolve("g.zarr");
        new ZarrFixture(store)
                .write(
                        new byte[91 * 180 * Double.BYTES],
                        List.of(
                                listed("lat", -90, 91) + " | units degrees_north",
                                listed("lon", 0, 180) + " | units degrees_east"));
        database.database.importFiles(Import.of("g", List.of(store)));
        database.ask("select " + FIELD + " into field from g");
        database.ask("select regrid(field, step(0.1), bilinear) into fine from field");
    }

    private static String listed(String name, int first, int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> Integer.toString(first + 2 * n))
                .collect(Collectors.joining(" ", name + " ", ""));
    }

    @AfterAll
    static void close() {
        database.close();
    }

    private static double number(String expression) {
        return Double.parseDouble(database.ask("select " + expression + " from field, fine"));
    }

    /** The share is that of the globe's area which the map shows. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            crs("EPSG:3413"), step(1e5), bounds(-3e6 -3e6, 3e6 3e6)                     | 0.06 | 0.08
            crs("EPSG:3031"), step(1e5), bounds(-2.95e6 -2.95e6, 2.95e6 2.95e6)         | 0.06 | 0.08
            crs("+proj=moll +lon_0=11 +R=6371000"), step(1e5)                               | 0.99 | 1
            crs("+proj=sinu +R=6371000"), step(1e5)                                         | 0.99 | 1
            crs("+proj=laea +lat_0=52 +lon_0=10 +R=6371000"), step(1e5)                     | 0.97 | 1
            crs("+proj=geos +h=35785831 +lon_0=175 +ellps=WGS84"), step(5e4)                | 0.38 | 0.45
            crs("EPSG:3857"), step(2e5)                                                     | 0.99 | 1
            crs("EPSG:32660"), step(5e4), bounds(0 4e6, 2e6 6e6)                         | 0.007 | 0.01
            crs("+proj=ob_tran +o_proj=longlat +o_lat_p=40 +lon_0=10 +R=6371000"), step(1.5) | 1    | 1
            """)
    void aFieldComesBackAsItWas(String grid, double leastShare, double mostShare) {
        for (String method : List.of("nearest", "bilinear", "conservative")) {
            String back = "regrid(regrid(field, %s, %s), like(field), %2$s)".formatted(grid, method);
            assertThat(number("avg_cells((%s) is not null weighted by area)".formatted(back)))
                    .as(method)
                    .isBetween(leastShare - 1e-9, mostShare + 1e-9);
            assertThat(number("max_cells(abs(%s - field))".formatted(back)))
                    .as(method)
                    .isLessThan(0.3);
            assertThat(number("avg_cells(abs(%s - field) weighted by area)".formatted(back)))
                    .as(method)
                    .isLessThan(method.equals("nearest") ? 0.02 : 0.005);
        }
    }

    /** The last two have more cells under one of theirs than are fetched at a time. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "step(0.72), bounds(-100.8 -90, 259.2 90)",
                "step(120, 90), bounds(7 -90, 367 90)",
                "step(360, 180), bounds(0 -90, 360 90)"
            })
    void conservativeKeepsTheIntegral(String grid) {
        String squares = "avg_cells(%s weighted by area)";
        assertThat(number(squares.formatted("regrid(fine * fine, " + grid + ", conservative)") + " / "
                        + squares.formatted("fine * fine")))
                .isCloseTo(1, within(1e-9));
    }

    /** The corners and the middle of such a map lie on a straight line, and the rows between them do not. */
    @ParameterizedTest
    @ValueSource(strings = {"bilinear", "conservative"})
    void aCylinderThatIsEvenAboutTheEquatorIsStillCurved(String method) {
        String rows = "regrid(field, crs(\"EPSG:3857\"), step(5e5), bounds(0 %s, 5e6 1.5e7), " + method + ")[0:19,*:*]";
        assertThat(number("max_cells(abs(%s - %s))".formatted(rows.formatted("-1.5e7"), rows.formatted("5e6"))))
                .isLessThan(1e-3);
    }

    @Test
    void aCellWhoseCornersAreAllOutOfSightHasWhatLiesBetweenThem() {
        String disc = "regrid(field * 0 + 7, crs(\"+proj=geos +h=35785831 +ellps=WGS84\"), step(2e5))";
        assertThat(number(
                        "regrid(%s, crs(\"EPSG:4326\"), step(180), bounds(-90 -90, 90 90), max)[0,0]".formatted(disc)))
                .isEqualTo(7);
    }

    /** The waves are too short for a few samples to find their mean. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "crs(\"EPSG:6933\"), step(1e5)",
                "crs(\"EPSG:3413\"), step(5e4), bounds(-5e6 -5e6, 5e6 5e6)",
                "crs(\"+proj=ob_tran +o_proj=longlat +o_lat_p=40 +lon_0=10 +R=6371000\"), step(1)"
            })
    void aBandRoundTheGlobeHasTheMeanOfItsParts(String grid) {
        String waves = "regrid(field * 0 + cos(16 * coord(field, lon) / 57.29578), %s)".formatted(grid);
        String band = "avg_cells(regrid(%s, crs(\"EPSG:4326\"), step(%d, 10), bounds(-180 50, 180 60), average))";
        assertThat(number(band.formatted(waves, 360))).isCloseTo(number(band.formatted(waves, 5)), within(5e-3));
    }

    @Test
    void aWindowReadsOnlyTheTilesUnderIt() {
        String warped = "regrid(sqrt(fine + 2) * 3, crs(\"EPSG:3035\"), step(5000), bounds(0 0, 9e6 9e6), bilinear)";
        long all = database.total("tiles read", "select max_cells(fine * fine) from fine");
        assertThat(all).isGreaterThan(30);
        assertThat(database.total("tiles read", "select (" + warped + " + 1)[900:949,900:949] from fine"))
                .isBetween(1L, 4L);
    }

    @Test
    void aCellIsTheSameInEveryWindow() {
        String warped = "regrid(fine, crs(\"EPSG:3413\"), step(9000), bounds(-3e6 -3e6, 3e6 3e6), %s)";
        for (String method : List.of("cubic", "max")) {
            database.ask("select " + warped.formatted(method) + " into whole replace from fine");
            String window = "[301:377,290:411]";
            String apart = database.ask("select max_cells(coalesce(abs(%s - whole%s), 1)) from fine, whole"
                    .formatted(warped.formatted(method) + window, window));
            assertThat(Double.parseDouble(apart)).as(method).isLessThan(1e-14);
        }
    }
}

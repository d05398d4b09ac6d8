package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Import;
import io.tilefuse.api.Result;
import io.tilefuse.engine.queries.ZarrFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A query reads only the tiles that it needs. The array has 10 by 10 tiles, and its cell (x, y) is 100 x + y. */
class TilesReadTest {
    private static final String RAMP = "marray x in [0:99,0:99] values (float)(100 * x[0] + x[1])";
    private static Fixture db;

    @BeforeAll
    static void open(@TempDir Path folder) {
        db = new Fixture(folder, Settings.defaults().withThreads(1));
        db.store("ramp", "FloatSet", RAMP + " tiling regular [0:9,0:9]");
    }

    @AfterAll
    static void close() {
        db.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a[5:14,0:9]                                              | 2
            sqrt(a + 1)[5:14,0:9]                                    | 2
            a[37,*:*]                                                | 10
            scale(sqrt(a), 4)[0:39,0:39]                             | 1
            a[37,41]                                                 | 1
            sdom(a * 2)                                              | 0
            (flip shift(a, [7,7]) along 0)[7:16,7:16]                | 1
            extend(a[0:9,0:9], [0:49,0:49])                          | 1
            scale(extend(a[0:9,0:9], [0:49,0:49]), [0:32,0:32])      | 1
            concat a[0:9,0:9] with a[50:59,0:9] along 0              | 2
            scale(a, [0:1,0:1])                                      | 4
            scale(a, [0:2,0:2])                                      | 9
            marray i in [0:99] values a[i,i]                         | 10
            marray i in [0:9] values a[i * i, 0]                     | 7
            (marray p in sdom(a) values a[p[0] + 1, p[1]])[0:9,0:9]  | 2
            """)
    void subsetsReachTheTiles(String expression, int tiles) {
        assertThat(db.total("tiles read", "select " + expression + " from ramp as a"))
                .isEqualTo(tiles);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            add_cells(a)                                  | 49995000 | 0
            avg_cells(a)                                  | 4999.5   | 0
            max_cells(a)                                  | 9999     | 0
            min_cells(a[10:*,*:*])                        | 1000     | 0
            add_cells(a[0:9,0:14])                        | 68550    | 1
            count_cells(a >= 5000)                        | 5000     | 0
            count_cells(a / 2 >= 2750)                    | 4500     | 10
            count_cells(a > 5500 and sin(a) < 2)          | 4499     | 50
            add_cells(case when a < 0 then a else 1f end) | 10000    | 0
            """)
    void summariesSpareTiles(String expression, String answer, int tiles) {
        String query = "select " + expression + " from ramp as a";
        assertThat(db.ask(query)).isEqualTo(answer);
        assertThat(db.total("tiles read", query)).isEqualTo(tiles);
    }

    @Test
    void selectionsByCoordinatesReachTheTiles(@TempDir Path folder) throws IOException {
        String steps = IntStream.range(0, 40).mapToObj(n -> " " + 2 * n).collect(Collectors.joining());
        Path store = folder.resolve("v.zarr");
        try (Result cells = db.database.execute("select marray p in [0:39,0:39,0:39] values sin(p[0] + p[1] * p[2])")) {
            new ZarrFixture(store)
                    .write(
                            cells.get(0).bytes(),
                            List.of(
                                    "time" + steps + " | units days since 2000-01-01",
                                    "lat" + steps + " | units degrees_north",
                                    "lon" + steps + " | units degrees_east"));
        }
        db.database.importFiles(Import.of("climate", List.of(store)).withTiling("regular [0:9,0:9,0:9]"));
        Map.of(
                        "c * 2", 64,
                        "sel(c, point(13.4 52.5))", 4,
                        "sel(c, point(1491681 6891042), crs(\"EPSG:3857\"))", 4,
                        "sel(c - avg_cells(c along time), lon(13.4), lat(52.5), time(\"2000-01-03\":\"2000-03-20\")) > 0",
                                4,
                        "sel(c, time(\"2000-01-03\"))", 16,
                        "sel(c, geometry(\"POLYGON((1 1, 25 1, 25 9))\"))", 8)
                .forEach((expression, tiles) -> assertThat(
                                db.total("tiles read", "select " + expression + " from climate as c"))
                        .as(expression)
                        .isEqualTo((long) tiles));
    }

    @Test
    void whereStopsAtTheTileThatDecidesIt() {
        db.store(
                "wide",
                "FloatSet",
                "marray x in [0:399,0:399] values (float)sin(x[0] + x[1]) tiling regular [0:19,0:19]");
        assertThat(db.total("tiles read", "select 1 from wide as a where some_cells(sqrt(a) > 2)"))
                .isEqualTo(400);
        assertThat(db.total("tiles read", "select 1 from wide as a where some_cells(sqrt(a) > 0.5)"))
                .isEqualTo(1);
        assertThat(db.total("tiles read", "select 1 from wide as a where all_cells(sqrt(a) > 0.5)"))
                .isEqualTo(1);
    }

    @Test
    void aCondenserSkipsEmptySpace() {
        db.store("far", "GreySet", "<[0:0,0:1] 3c,4c>");
        db.ask("update far set far assign <[9000000:9000000,9000000:9000000] 5c>");
        assertThat(db.ask("select {add_cells(far * far), avg_cells(far)} from far"))
                .isEqualTo("{ 50, 4 }");
    }

    @Test
    void aLayoutMadeForAQueryReadsFewerBytes() {
        db.store("plain", "FloatSet", RAMP);
        db.store("cut", "FloatSet", RAMP + " tiling area of interest [33:44,55:66]");
        assertThat(db.total("bytes read", "select a[33:44,55:66] from plain as a"))
                .isEqualTo(100 * 100 * 4);
        assertThat(db.total("bytes read", "select a[33:44,55:66] from cut as a"))
                .isEqualTo(12 * 12 * 4);
    }

    @Test
    void theDefaultTilingServesAMapAndASeries() {
        db.store("cube", "FloatSet3", "marray x in [0:255,0:255,0:255] values (float)(x[0] + x[1] * x[2])");
        long all = 256L * 256 * 256 * 4;
        assertThat(db.total("bytes read", "select c[7,*:*,*:*] from cube as c")).isLessThanOrEqualTo(all / 4);
        assertThat(db.total("bytes read", "select c[*:*,7,7] from cube as c")).isLessThanOrEqualTo(all / 16);
    }
}

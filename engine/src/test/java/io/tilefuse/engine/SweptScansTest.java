package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scans that are large enough to be pipelined, against sums that have closed forms. A cell is its step plus its lane. */
class SweptScansTest {
    private static final String CELLS = "marray p in [0:1499,0:799] values (double) (p[0] + p[1])";

    private static List<Fixture> databases = List.of();

    @BeforeAll
    static void open(@TempDir Path folder) {
        Settings threaded = Settings.defaults().withThreads(3).withReuseBytes(0);
        databases = List.of(
                new Fixture(folder.resolve("roomy"), threaded),
                new Fixture(folder.resolve("cramped"), threaded.withQueryBytes(1 << 20)),
                new Fixture(
                        folder.resolve("spread"),
                        threaded.withCluster(new ThreadCluster()).withClusterMinBytes(0)));
        databases.forEach(database -> database.store("c", "DoubleSet", CELLS + " tiling regular [0:69,0:299]"));
    }

    @AfterAll
    static void close() {
        databases.forEach(Fixture::close);
    }

    /** In a closed form, t is the step and x the lane. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            add_cells(c along 0 running)                                   | 0:1499   | (t + 1) * (t + 2 * x) / 2
            add_cells(c along 0 rolling 5)[4:*,*:*]                        | 4:1499   | 5 * (t + x - 2)
            avg_cells(c along 0 rolling 301 centered)[150:1349,*:*]        | 150:1349 | t + x
            min_cells(c along 0 rolling 100)[700:*,*:*]                    | 700:1499 | t + x - 99
            flip add_cells(c along 0 running) along 0                      | 0:1499   | (1500 - t) * (1499 - t + 2 * x) / 2
            (add_cells(c along 0 running) - lag(add_cells(c along 0 running) along 0))[1:*,*:*] | 1:1499 | t + x
            max_cells(avg_cells(c along 0 rolling 41) along 0 running)[40:*,*:*] | 40:1499 | t + x - 20
            max_cells(c along (0, 1) rolling 20 at least 1)                | 0:1499   | t + x
            """)
    void everyCellIsRight(String scan, String steps, String closedForm) {
        String wanted = "marray t in [%s], x in [0:799] values (double) (%s)".formatted(steps, closedForm);
        String wrong = "not coalesce((%s) = (%s), false)".formatted(scan, wanted);
        // The first reader condenses the swept axis, and the second keeps it.
        for (String count : List.of("count_cells(%s)", "add_cells(count_cells(%s along 1))")) {
            for (Fixture database : databases) {
                assertThat(database.ask("select " + count.formatted(wrong) + " from c"))
                        .isEqualTo("0");
            }
        }
    }

    /** A cursor that started again would take in its cells twice. */
    @ParameterizedTest
    @ValueSource(strings = {"rolling 400", "running"})
    void aCellIsScannedAboutOnce(String window) {
        for (String reader : List.of("max_cells(%s along 0)", "max_cells(%s)", "%s")) {
            String query = "select " + reader.formatted("add_cells(c along 0 " + window + ")") + " from c";
            for (Fixture database : databases.subList(0, 2)) {
                assertThat(database.total("cells scanned", query)).isBetween(1_200_000L, 2_000_000L);
            }
        }
    }

    @Test
    void windowsOfOneOperandShareAScan() {
        String plan = databases
                .get(0)
                .ask("explain select max_cells(c along 0 rolling 30) - avg_cells(c along 0 rolling 30) from c");
        assertThat(plan.lines().filter(line -> line.startsWith("  scan "))).hasSize(1);
    }
}

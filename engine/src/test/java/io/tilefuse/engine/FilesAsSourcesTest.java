package io.tilefuse.engine;

import static io.tilefuse.engine.WeatherStores.CELLS;
import static io.tilefuse.engine.WeatherStores.squaredRain;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.engine.wire.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files in the parts of the engine that know every source alike: the cache of results, explain, and clusters. */
class FilesAsSourcesTest {
    private static final String SQUARES = "select add_cells((int64) w.rain * (int64) w.rain) from %s as w";

    @TempDir
    Path folder;

    private WeatherStores days;
    private String squares;
    private final ThreadCluster cluster = new ThreadCluster();

    @BeforeEach
    void write() {
        days = new WeatherStores(folder.resolve("days"), 256);
        IntStream.of(2, 3, 4).forEach(day -> days.write(day, 10 * day));
        squares = SQUARES.formatted(days.glob());
    }

    private Fixture reusing() {
        return new Fixture(Database.ofFiles(Settings.defaults().withByteCost(1000)));
    }

    private Fixture spread(Cluster executors) {
        return new Fixture(
                Database.ofFiles(Settings.defaults().withCluster(executors).withClusterMinBytes(1 << 20)));
    }

    private void assertComputes(Fixture files, int freshDays, int... levels) {
        assertThat(files.total("computed", squares)).isEqualTo((long) freshDays * CELLS);
        assertThat(files.ask(squares)).isEqualTo(Long.toString(squaredRain(levels)));
    }

    @Test
    void onlyTheFilesThatChangedAreComputedAgain() throws IOException {
        try (Fixture files = reusing()) {
            assertComputes(files, 3, 20, 30, 40);
            assertComputes(files, 0, 20, 30, 40);
            days.write(3, 77);
            assertComputes(files, 1, 20, 77, 40);
            days.write(5, 50);
            assertComputes(files, 1, 20, 77, 40, 50);
            Files.move(days.store(5), folder.resolve("elsewhere"));
            assertComputes(files, 0, 20, 77, 40);
        }
    }

    @Test
    void aFileThatJoinsBeforeTheOthersGivesNoStaleAnswer() {
        String eachDay = "select csv(max_cells(sqrt(w.rain * w.rain) along (y, x))) from " + days.glob() + " as w";
        try (Fixture files = reusing()) {
            assertComputes(files, 3, 20, 30, 40);
            assertThat(files.ask(eachDay)).isEqualTo("531,541,551");
            days.write(1, 10);
            assertThat(files.ask(squares)).isEqualTo(Long.toString(squaredRain(10, 20, 30, 40)));
            assertThat(files.ask(eachDay)).isEqualTo("521,531,541,551");
        }
    }

    @Test
    void aChunkThatChangesAloneIsNoticed() throws IOException {
        try (Fixture files = reusing()) {
            assertComputes(files, 3, 20, 30, 40);
            for (String chunk : List.of("0.0.0", "0.0.1", "0.1.0", "0.1.1")) {
                Files.write(days.store(3).resolve("rain/" + chunk), new byte[256 * 256 * Float.BYTES]);
            }
            assertComputes(files, 1, 20, 40);
        }
    }

    @Test
    void explainCountsTheChunksThatAreReadAndNamesTheirBands() {
        String window = "select w.wind[1, 250:260, 0:9] from " + days.glob() + " as w";
        try (Fixture files = reusing()) {
            assertThat(files.ask("explain analyze " + window))
                    .contains(
                            ": w.wind[1, i0+250, i1]",
                            "tiles read: 2 (cache hits: 0)",
                            "bytes read: " + 2 * 256 * 256 * Float.BYTES);
            assertThat(files.total("tiles read", "select w[1, 0:9, 0:9] from " + days.glob() + " as w"))
                    .isEqualTo(2);
            assertThat(files.total(
                            "tiles read", "select median_cells(w.rain along time) from " + days.glob() + " as w"))
                    .isEqualTo(12);
        }
    }

    @Test
    void executorsOpenTheFilesThemselves() {
        try (Fixture files = spread(cluster)) {
            assertThat(files.ask(squares)).isEqualTo(Long.toString(squaredRain(20, 30, 40)));
            assertThat(cluster.submitted)
                    .hasSizeGreaterThan(1)
                    .allSatisfy(task -> assertThat(task.work().length).isLessThan(16 << 10));
            assertThat(files.total("tiles read", squares)).isEqualTo(12);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "w",
                "avg_cells(w.wind - w.rain along time)",
                "median_cells(w.rain along time)",
                "scale(w.wind, [0:2, 0:399, 0:599])",
                "marray p in [1:510, 1:510] values w.rain[0, p[0] - 1, p[1]] * w.wind[2, p[0] + 1, p[1] + 1]",
            })
    void aClusterAnswersAsOneProcessDoes(String expression) {
        String query = "select " + expression + " from " + days.glob() + " as w";
        try (Fixture alone = reusing();
                Fixture files = spread(cluster)) {
            assertThat(files.ask(query).equals(alone.ask(query))).isTrue();
            assertThat(cluster.jobs).hasPositiveValue();
        }
    }

    @Test
    void anExecutorFollowsNoLinkOutOfTheFolderThatTheStatementMayRead() throws IOException {
        Path chunk = days.store(3).resolve("rain/0.1.1");
        Files.createSymbolicLink(chunk, Files.move(chunk, folder.resolve("secret")));
        try (Fixture files = spread(cluster)) {
            assertThat(files.ask(squares)).isEqualTo(Long.toString(squaredRain(20, 30, 40)));
            cluster.submitted.clear();
            assertThatThrownBy(() -> files.ask(Request.of(squares).withFileAccess(FileAccess.within(days.folder()))))
                    .isInstanceOf(RasqlException.class)
                    .hasMessageContaining("0.1.1");
            assertThat(cluster.submitted).isNotEmpty();
        }
    }

    @Test
    void underAPolicyOfTheProgramsOwnTheCellsTravel() {
        try (Fixture files = spread(cluster)) {
            assertThat(files.ask(Request.of(squares).withFileAccess(Path::of)))
                    .isEqualTo(Long.toString(squaredRain(20, 30, 40)));
            assertThat(cluster.submitted)
                    .isNotEmpty()
                    .allSatisfy(task -> assertThat(task.work().length).isGreaterThan(64 << 10));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anExecutorThatFindsAnotherFileOrNoneNamesIt(boolean gone) {
        Cluster late = new Cluster() {
            @Override
            public int slots() {
                return cluster.slots();
            }

            @Override
            public List<CompletableFuture<Reply>> submit(List<Task> tasks) {
                if (gone) {
                    days.store(3).toFile().renameTo(folder.resolve("elsewhere").toFile());
                } else {
                    days.write(3, 77);
                }
                return cluster.submit(tasks);
            }
        };
        try (Fixture files = spread(late)) {
            assertThatThrownBy(() -> files.ask(squares))
                    .isInstanceOf(RasqlException.class)
                    .hasMessageContaining("day3.zarr");
        }
    }
}

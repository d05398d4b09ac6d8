package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tilefuse.api.Control;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.StorageException;
import io.tilefuse.engine.wire.Cluster;
import io.tilefuse.storage.location.Location;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the query files do not show, which run through a cluster in one of their variants. */
class ClusterTest {
    private static final String RAMP =
            "marray x in [0:1023,0:1535] values (float)mod(x[0] * 31 + x[1] * x[1], 251) tiling regular [0:255,0:511]";
    private static final String SQUARES = "select add_cells(a * a) from ramp as a";

    private static final ThreadCluster CLUSTER = new ThreadCluster();
    private static final Settings SETTINGS =
            Settings.defaults().withQueryBytes(5 << 20).withReuseBytes(0);
    private static Fixture alone;
    private static Fixture spread;

    @BeforeAll
    static void open(@TempDir Path folder) {
        alone = new Fixture(folder.resolve("alone"), SETTINGS);
        spread = new Fixture(
                folder.resolve("spread"), SETTINGS.withCluster(CLUSTER).withClusterMinBytes(1 << 20));
        Stream.of(alone, spread).forEach(database -> database.store("ramp", "FloatSet", RAMP));
    }

    @AfterAll
    static void close() {
        alone.close();
        spread.close();
    }

    /** These are large enough for pipelined stages, several slabs and several waves. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(a - a) / (a - a) + a",
                "marray p in [1:1022,1:1534] values a[p[0] - 1, p[1]] + a[p[0], p[1] + 1] * a[p[0] + 1, p[1] - 1]",
                "a - max_cells(a * 2f along 0)[7]",
                "scale(a, [0:999,0:1299]) * 2f",
                "marray p in [0:699,0:799] values a[(long)a[p[0], p[1]], p[1]]",
                "median_cells(a * 2d along 1)",
                "count_cells(clip(a, polygon((5 5, 1000 40, 600 1500))) > 99f)",
                "some_cells(a * a > 100f)",
            })
    void answersAsOneProcessDoes(String expression) {
        String query = "select " + expression + " from ramp as a";
        int before = CLUSTER.jobs.get();
        assertThat(Arrays.mismatch(bytes(spread, query), bytes(alone, query))).isEqualTo(-1);
        assertThat(CLUSTER.jobs.get()).isGreaterThan(before);
    }

    private static byte[] bytes(Fixture database, String query) {
        try (Result result = database.database.execute(query)) {
            return result.get(0).bytes();
        }
    }

    @Test
    void explainsWhatEachExecutorDid() {
        assertThat(spread.ask("explain analyze " + SQUARES))
                .contains("executors: 2", "executor thread 0: 4 tasks", "executor thread 1: 4 tasks");
        assertThat(spread.total("tiles read", SQUARES)).isEqualTo(12);
    }

    @Test
    void aGatherFromALargeDecodedFileStaysHere() {
        String query = "select marray p in [0:699,0:799] values decode(encode(a, \"npy\"))"
                + "[mod((long)a[p[0], p[1]] * 37, 1024), mod((long)a[p[0], p[1]] * 41, 1536)] from ramp as a";
        CLUSTER.submitted.clear();
        assertThat(Arrays.mismatch(bytes(spread, query), bytes(alone, query))).isEqualTo(-1);
        assertThat(CLUSTER.submitted)
                .extracting(task -> task.work().length)
                .isNotEmpty()
                .allMatch(bytes -> bytes < 4 << 20);
    }

    @Test
    void aQueryThatReadsLittleStaysHere() {
        assertThat(spread.ask("explain analyze select add_cells(a[200:299,*:*] * 2f) from ramp as a"))
                .doesNotContain("executors");
    }

    @Test
    void aCancelledStatementStopsItsTasks() throws InterruptedException {
        Control control = new Control();
        String endless =
                "select condense + over p in [1:100000,0:1023,0:1535] using sin(a[p[1], p[2]] + p[0]) from ramp as a";
        CLUSTER.started.drainPermits();
        CLUSTER.stopped.drainPermits();
        CLUSTER.startsOnlyOnceCancelled = true;
        CompletableFuture<String> answer = CompletableFuture.supplyAsync(
                () -> spread.ask(Request.of(endless).withControl(control)));
        CLUSTER.started.acquire();
        control.cancel();
        assertThatThrownBy(answer::join).hasMessageContaining("error 10050");
        CLUSTER.startsOnlyOnceCancelled = false;
        assertThat(CLUSTER.stopped.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void aFailedJobFailsTheStatementAndStoresNothing(@TempDir Path folder) {
        Cluster broken = new Cluster() {
            @Override
            public int slots() {
                return 1;
            }

            @Override
            public List<CompletableFuture<Reply>> submit(List<Task> tasks) {
                return Collections.nCopies(
                        tasks.size(), CompletableFuture.failedFuture(new StorageException("no executor is left")));
            }
        };
        try (Fixture database = new Fixture(folder, SETTINGS.withCluster(broken).withClusterMinBytes(0))) {
            assertThatThrownBy(() -> database.ask("select marray x in [0:999,0:999] values x[0] into copy"))
                    .hasMessage("no executor is left");
            assertThat(database.database.collections()).isEmpty();
        }
    }

    /** The two names are of one machine. */
    @Test
    void tasksCarryAddressesAndPreferTheHostOfTheirStore() {
        String url = System.getenv().getOrDefault("POSTGRES_URLS", "").split(" ")[0];
        assumeTrue(!url.isEmpty(), "needs PostgreSQL");
        String schema = "&currentSchema=cluster" + Long.toHexString(System.nanoTime());
        ThreadCluster cluster = new ThreadCluster();
        try (Database database = Database.open(
                Location.parse(url + schema), SETTINGS.withCluster(cluster).withClusterMinBytes(1))) {
            database.administration().addStore(Location.parse(url.replace("127.0.0.1", "localhost") + schema + "b"));
            database.execute("create collection ramp FloatSet").close();
            database.execute("insert into ramp values " + RAMP).close();
            try (Result result = database.execute(SQUARES)) {
                assertThat(result.get(0).text()).isEqualTo(alone.ask(SQUARES));
            }
        }
        assertThat(cluster.submitted).allMatch(task -> task.work().length < 10_000);
        assertThat(cluster.submitted.stream().collect(Collectors.groupingBy(Cluster.Task::host, Collectors.counting())))
                .isEqualTo(Map.of("127.0.0.1", 4L, "localhost", 4L));
    }
}

package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** There is memory for one of these queries at a time, so each can start only if the paused ones stand aside. */
@Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PausedReadersTest {
    private static final String SCAN = "select marray x in [1:5000,1:4000] values (char)(x[0] + x[1])";

    private static Fixture fixture;

    @BeforeAll
    static void open(@TempDir Path folder) {
        fixture = new Fixture(
                folder,
                Settings.defaults().withThreads(2).withWorkBytes(4 << 20).withQueryBytes(3 << 20));
        fixture.store("g", "FloatSet", "marray x in [-5:1194,3:1202] values (float)(x[0] * 7 + x[1])");
        fixture.ask("insert into g values marray x in [0:1199,0:1199] values (float)(x[0] - x[1])");
    }

    @AfterAll
    static void close() {
        fixture.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "g - avg_cells(g)",
                "sin(g) * cos(g)",
                "marray x in [0:1,0:699999] values (float)(x[0] + x[1])",
                "marray x in [0:1199,0:1199] values (float)(x[1] + condense + over y in [0:99] using sin(x[0] + y[0]))",
                "encode({g, -g}, \"netcdf\")",
                "encode(sin(g), \"zarr\")",
                "encode(g, \"tiff\", \"{\\\"formatParameters\\\": {\\\"TILED\\\": \\\"YES\\\"}}\")"
            })
    void pausedReadersHoldUpNobodyAndGetTheirBytes(String expression) throws IOException {
        try (Result result = fixture.database.execute("select " + expression + " from g")) {
            List<byte[]> expected = List.of(result.get(0).bytes(), result.get(1).bytes());
            List<InputStream> readers =
                    List.of(result.get(0).open(), result.get(1).open());
            // The two take turns, so that each is paused, and goes on, several times.
            for (int from = 0; from < expected.get(0).length + expected.get(1).length; from += 2_000_000) {
                for (int n = 0; n < readers.size(); n++) {
                    byte[] all = expected.get(n);
                    byte[] part =
                            Arrays.copyOfRange(all, Math.min(from, all.length), Math.min(from + 2_000_000, all.length));
                    assertThat(Arrays.mismatch(readers.get(n).readNBytes(2_000_000), part))
                            .isEqualTo(-1);
                }
            }
        }
    }

    @Test
    void aReaderWhoStoodAsideHoldsNoMemoryAndCanBeCancelled() throws IOException {
        try (Result paused = fixture.database.execute(Request.of(SCAN).withId("paused"));
                InputStream reader = paused.get(0).open()) {
            assertThat(reader.read()).isEqualTo(2);
            assertThat(fixture.database.runner().load().reservedBytes()).isPositive();
            assertThat(fixture.ask(SCAN)).hasSize(20_000_000);
            assertThat(fixture.database.runner().load().reservedBytes()).isZero();
            fixture.database.runner().cancel("paused");
            assertThatThrownBy(reader::readAllBytes).hasMessageContaining("10050");
        }
    }

    @Test
    void aReaderWhoTakesALittleAtATimeHoldsUpNobody() throws IOException {
        try (Result slow = fixture.database.execute("select marray x in [1:99999,1:99999] values x[0] + x[1]");
                InputStream reader = slow.get(0).open()) {
            assertThat(reader.read()).isEqualTo(2);
            CompletableFuture<String> other = CompletableFuture.supplyAsync(() -> fixture.ask(SCAN));
            while (!other.isDone()) {
                reader.skipNBytes(256 << 10);
                LockSupport.parkNanos(10_000_000);
            }
            assertThat(other.join()).hasSize(20_000_000);
        }
    }
}

package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Import;
import io.tilefuse.api.Result;
import io.tilefuse.engine.queries.ZarrFixture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** So many stations that their gather has several blocks, on a cube that is too large for the cache. */
class StationsTest {
    private static final int DAYS = 80;
    private static final int SIDE = 120;

    @Test
    void borrowedAndSharedTilesGiveEachStationItsOwnSeries(@TempDir Path folder) throws IOException {
        Random random = new Random(21);
        List<int[]> stations = Stream.generate(() -> random.ints(2, 0, SIDE - 1).toArray())
                .limit(9000)
                .toList();
        String points = stations.stream()
                .map(at -> at[0] + ".25 " + at[1] + ".25")
                .collect(Collectors.joining(", ", "\"MULTIPOINT(", ")\""));
        try (Fixture db = new Fixture(
                folder.resolve("db"), Settings.defaults().withThreads(3).withCacheBytes(1 << 20))) {
            Path store = folder.resolve("v.zarr");
            try (Result cells =
                    db.database.execute("select marray p in [0:%d,0:%d,0:%2$d] values 1e6 * p[0] + 1e3 * p[1] + p[2]"
                            .formatted(DAYS - 1, SIDE - 1))) {
                new ZarrFixture(store)
                        .write(
                                cells.get(0).bytes(),
                                List.of(
                                        "time" + steps(DAYS) + " | units days since 2000-01-01",
                                        "y" + steps(SIDE) + " | axis Y | units m",
                                        "x" + steps(SIDE) + " | axis X | units m"));
            }
            db.database.importFiles(Import.of("cube", List.of(store)).withTiling("regular [0:39,0:12,0:16]"));
            Map.of("", 0.0, "linear", 250.25).forEach((method, beside) -> {
                double[] wanted = IntStream.range(0, DAYS)
                        .boxed()
                        .flatMapToDouble(
                                day -> stations.stream().mapToDouble(at -> 1e6 * day + 1e3 * at[1] + at[0] + beside))
                        .toArray();
                double[] got = new double[wanted.length];
                try (Result series =
                        db.database.execute("select sel(c, points(%s %s)) from cube as c".formatted(points, method))) {
                    ByteBuffer.wrap(series.get(0).bytes())
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .asDoubleBuffer()
                            .get(got);
                }
                assertThat(Arrays.mismatch(got, wanted)).as(method).isEqualTo(-1);
            });
            assertThat(db.total(
                            "tiles read",
                            "select sel(c, points(\"MULTIPOINT(1 1, 99 99, 2 2)\"), time(\"2000-01\")) from cube as c"))
                    .isEqualTo(2);
        }
    }

    private static String steps(int count) {
        return IntStream.range(0, count).mapToObj(n -> " " + n).collect(Collectors.joining());
    }
}

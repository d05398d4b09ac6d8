package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Control;
import io.tilefuse.api.Request;
import io.tilefuse.api.Session;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.engine.view.ArrayViews;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares strided samples, which read overviews, with the same cells picked by a table, which reads the array. */
class OverviewTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 7);
    private static final int SIDE = 32;
    private static final List<String> QUERIES =
            List.of("select c from c", "select case when c > 5000 then c / 2 else -c end from c");

    @TempDir
    Path folder;

    private final long seed = Long.getLong("seed", 1);
    private final Random random = new Random(seed);

    @Test
    void noWriteMakesATileDifferFromTheArray() throws IOException {
        Path backup = folder.resolve("backup");
        try (Fixture fixture = new Fixture(folder.resolve("db"), Settings.defaults())) {
            fixture.store("c", "DoubleSet", cells(Domain.parse("[-13:8290,3:522]")));
            ArrayViews views = fixture.database.runner().newArrayViews();
            for (int round = 0; round < ROUNDS; round++) {
                Domain region = region(round, Domain.parse(fixture.ask("select sdom(c) from c")));
                try (Session session = fixture.database.session()) {
                    session.begin();
                    session.execute("update c set c assign " + cells(region)).close();
                    if (round % 7 == 6) {
                        session.rollback();
                    } else {
                        session.commit();
                    }
                }
                if (round % 20 == 4) {
                    fixture.ask("update c tiling regular [0:%d,0:299]".formatted(200 + random.nextInt(300)));
                }
                compare(views, region);
            }
            assertThat(fixture.database.check(new Control()).problems()).isEmpty();
            try (OutputStream out = Files.newOutputStream(backup)) {
                fixture.database.backup(out, new Control());
            }
        }
        try (Fixture copy = new Fixture(folder.resolve("copy"), Settings.defaults());
                InputStream in = Files.newInputStream(backup)) {
            copy.database.restore(in);
            compare(copy.database.runner().newArrayViews(), Domain.parse("[0:0,3:3]"));
            assertThat(copy.database.describe("c").arrays().get(0).overviews()).containsExactly(8L, 64L);
            String sparse =
                    "select marray p in [0:99,0:7] values c[sdom(c)[0].lo + 64 * p[0], sdom(c)[1].lo + 64 * p[1]] from c";
            assertThat(copy.ask("explain " + sparse)).contains("overview 1:64 of c");
            assertThat(copy.total("bytes read", sparse)).isLessThan(1 << 20);
            assertThat(copy.ask("explain " + sparse.replace("64 * p[1]", "64 * p[1] + 1")))
                    .doesNotContain("overview");
            assertThat(copy.ask("explain " + sparse.replace("64 * p[1]", "(int64) mod(p[1] * p[1], 8) * 64")))
                    .contains("overview 1:64 of c");
        }
    }

    /** In turn past each of the four borders, by distances that keep both overviews, one or none; then inside. */
    private Domain region(int round, Domain array) {
        Domain box = array;
        for (int axis = 0; axis < 2; axis++) {
            long lo = array.lo(axis) + random.nextLong(array.extent(axis) - 300);
            box = box.with(axis, lo, lo + random.nextInt(300));
        }
        int axis = round % 2;
        long distance = List.of(64, 8, 1 + random.nextInt(70)).get(round % 3);
        long length = random.nextInt(100);
        return switch (round % 5) {
            case 0, 1 -> box.with(axis, array.lo(axis) - distance, array.lo(axis) - distance + length);
            case 2, 3 -> box.with(axis, array.hi(axis) + distance - length, array.hi(axis) + distance);
            default -> box;
        };
    }

    private String cells(Domain box) {
        return "marray p in %s values (double) (p[0] + 7 * p[1] + %d)".formatted(box, random.nextInt(1000));
    }

    private void compare(ArrayViews views, Domain near) {
        for (String query : QUERIES) {
            try (ArrayView view = views.open(Request.of(query)).orElseThrow()) {
                for (long step : List.of(8, 16, 128)) {
                    Sampling strided = sampling(view.outline().domain(), near, step);
                    assertThat(texts(view.sample(strided)))
                            .as("seed %d, %s near %s", seed, strided, near)
                            .isEqualTo(texts(view.sample(tabulated(strided, 1))))
                            .isEqualTo(texts(view.sample(tabulated(strided, step))));
                }
            }
        }
    }

    private Sampling sampling(Domain array, Domain near, long step) {
        long[] extents = new long[2];
        List<Sampling.Offsets> strides = new ArrayList<>();
        for (int axis = 0; axis < 2; axis++) {
            long pixels = (array.extent(axis) - 1) / step + 1;
            extents[axis] = Math.min(SIDE, pixels);
            long first = Math.max(0, Math.min((near.lo(axis) - array.lo(axis)) / step - 2, pixels - extents[axis]));
            strides.add(
                    random.nextBoolean()
                            ? new Sampling.Stride(axis, first * step, step)
                            : new Sampling.Stride(axis, (first + extents[axis] - 1) * step, -step));
        }
        return new Sampling(Domain.ofExtents(extents), strides);
    }

    private static Sampling tabulated(Sampling strided, long step) {
        Domain shape = strided.shape();
        return new Sampling(
                shape,
                strided.offsets().stream()
                        .map(Sampling.Stride.class::cast)
                        .<Sampling.Offsets>map(stride -> new Sampling.Table(
                                LongStream.range(0, shape.cells())
                                        .map(n -> stride.axis() == 0 ? n / shape.extent(1) : n % shape.extent(1))
                                        .map(n -> (stride.first() + n * stride.step()) / step)
                                        .toArray(),
                                step))
                        .toList());
    }

    private static List<String> texts(Tile tile) {
        Channel cells = tile.channel(0);
        return IntStream.range(0, cells.length())
                .mapToObj(n -> cells.has(n) ? Long.toString(cells.get(n)) : "hole")
                .toList();
    }
}

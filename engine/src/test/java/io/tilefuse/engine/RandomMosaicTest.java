package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.Overlap;
import io.tilefuse.api.Request;
import io.tilefuse.model.space.Domain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random scenes on one lattice, joined in every way that there is, against a model that paints them one over another. */
class RandomMosaicTest {
    private static final int SEEDS = Integer.getInteger("mosaic.seeds", 12);

    @TempDir
    static Path folder;

    private static Fixture fixture;

    /** A scene's first cell lies at a row and a column of the lattice. */
    private record PlacedScene(Path store, int day, int row, int column, ZarrScene scene) {
        int at(int y, int x) {
            int[][] cells = scene.cells();
            return y >= row && y < row + cells.length && x >= column && x < column + cells[0].length
                    ? cells[y - row][x - column]
                    : 0;
        }

        Domain box() {
            return Domain.ofExtents(scene.y().size(), scene.x().size()).movedTo(new long[] {row, column});
        }
    }

    @BeforeAll
    static void open() {
        fixture = new Fixture(
                folder.resolve("db"),
                Settings.defaults().withCluster(new ThreadCluster()).withClusterMinBytes(1 << 17));
    }

    @AfterAll
    static void close() {
        fixture.close();
    }

    static IntStream seeds() {
        return IntStream.range(0, SEEDS);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyWayGivesWhatTheModelPaints(int seed) {
        Random random = new Random(31L * seed + 7);
        Overlap rule = Overlap.values()[seed % 3];
        // Some are large enough to be cut at the scenes' edges.
        int size = seed % 4 == 3 ? 260 : 8;
        List<PlacedScene> scenes = scenes(seed, random, size, rule == Overlap.ERROR && seed % 6 != 0);
        String pattern = "s*_{time}.zarr";
        String files = "files(\"%s\", pattern(\"%s\"), overlap(%s))"
                .formatted(scenes.get(0).store.getParent(), pattern, rule);
        Import all =
                Import.of("all" + seed, stores(scenes)).withPattern(pattern).withOverlap(rule);
        Optional<String> right = painted(scenes, rule);
        if (right.isEmpty()) {
            assertThatThrownBy(() -> cellsOf(files)).hasMessageContaining("different cells");
            assertThatThrownBy(() -> fixture.database.importFiles(all)).hasMessageContaining("different cells");
            assertThatThrownBy(() -> fixture.database.importFiles(all.withLink(true)))
                    .hasMessageContaining("different cells");
            return;
        }
        assertThat(cellsOf(files)).as("in place").isEqualTo(right.get());

        String tiling = "regular [0:%d,0:%d,0:%d]"
                .formatted(random.nextInt(2), size / 3 + random.nextInt(size), size / 3 + random.nextInt(size));
        fixture.database.importFiles(all.withTiling(tiling));
        assertThat(cellsOf("all" + seed)).as("imported").isEqualTo(right.get());
        assertThat(fixture.database
                        .importFiles(Import.of("all" + seed, stores(scenes)))
                        .skipped())
                .as("imported again")
                .isEqualTo(scenes.size());

        // The later imports name no option. They overlap the first, and grow its map in any direction.
        int cut = 1 + random.nextInt(scenes.size() - 1);
        for (boolean link : new boolean[] {false, true}) {
            String name = (link ? "linked" : "grown") + seed;
            fixture.database.importFiles(Import.of(name, stores(scenes.subList(0, cut)))
                    .withPattern(pattern)
                    .withOverlap(rule)
                    .withLink(link));
            fixture.database.importFiles(Import.of(
                            name, stores(scenes.subList(random.nextBoolean() ? cut : 0, scenes.size())))
                    .withLink(link));
            assertThat(cellsOf(name)).as(name).isEqualTo(right.get());
        }
    }

    /** In the order of their names. The first has north up, and so has the mosaic. */
    private static List<PlacedScene> scenes(int seed, Random random, int size, boolean agreeing) {
        List<PlacedScene> scenes = new ArrayList<>();
        int days = 1 + random.nextInt(2);
        for (int n = 0, count = 2 + random.nextInt(5); n < count; n++) {
            int day = 1 + random.nextInt(days);
            int row = random.nextInt(size) - size / 2;
            int column = random.nextInt(size) - size / 2;
            int rows = size / 4 + random.nextInt(size);
            int columns = size / 4 + random.nextInt(size);
            int own = agreeing ? 0 : 1000 * n;
            ZarrScene scene = ZarrScene.at(
                    row,
                    column,
                    ZarrScene.filled(
                            rows,
                            columns,
                            (y, x) -> random.nextInt(5) == 0
                                    ? 0
                                    : own + day + Math.floorMod(37 * (row + y) + column + x, 997)));
            Path store = scene.reversed(n > 0 && random.nextBoolean(), n > 0 && random.nextInt(4) == 0)
                    .inChunks(rows / 3 + 1 + random.nextInt(rows), columns / 3 + 1 + random.nextInt(columns))
                    .writeTo(folder.resolve("scenes%d/s%d_2020010%d.zarr".formatted(seed, n, day)));
            scenes.add(new PlacedScene(store, day, row, column, scene));
        }
        return scenes;
    }

    private static List<Path> stores(List<PlacedScene> scenes) {
        return scenes.stream().map(PlacedScene::store).toList();
    }

    /** The north-west cell's place and then all cells, or nothing if scenes differ where they must agree. */
    private static Optional<String> painted(List<PlacedScene> scenes, Overlap rule) {
        Domain map = scenes.stream().map(PlacedScene::box).reduce(Domain::hull).orElseThrow();
        StringJoiner text = new StringJoiner(
                ",", "%d %d %d ".formatted(4_499_985 - 30 * map.lo(0), 500_015 + 30 * map.lo(1), map.extent(1)), "");
        for (int day :
                scenes.stream().mapToInt(PlacedScene::day).sorted().distinct().toArray()) {
            for (int y = (int) map.lo(0); y <= map.hi(0); y++) {
                for (int x = (int) map.lo(1); x <= map.hi(1); x++) {
                    int cell = 0;
                    for (PlacedScene scene : scenes) {
                        int own = scene.day == day ? scene.at(y, x) : 0;
                        if (rule == Overlap.ERROR && own != 0 && cell != 0 && own != cell) {
                            return Optional.empty();
                        }
                        cell = own != 0 && (cell == 0 || rule == Overlap.LAST) ? own : cell;
                    }
                    text.add(cell == 0 ? "null" : Integer.toString(cell));
                }
            }
        }
        return Optional.of(text.toString());
    }

    private static String cellsOf(String source) {
        return Stream.of(
                        "(long) max_cells(coord(c, y))",
                        "(long) min_cells(coord(c, x))",
                        "sdom(c)[2].hi + 1",
                        "encode(c, \"json\")")
                .map(select -> fixture.ask(Request.of("select " + select + " from " + source + " as c")
                        .withFileAccess(FileAccess.any())))
                .collect(Collectors.joining(" "))
                .replace("[", "")
                .replace("]", "");
    }
}

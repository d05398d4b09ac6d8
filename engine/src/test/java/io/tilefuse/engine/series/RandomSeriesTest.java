package io.tilefuse.engine.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.tilefuse.api.Element;
import io.tilefuse.api.Engine;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.engine.Costly;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.engine.ThreadCluster;
import io.tilefuse.engine.queries.ZarrFixture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares windows, spells, picks and regressions with their definitions. A cube and its questions depend on a seed
 * alone, so {@code -Dseries.seed=1234 -Dseries.count=1} runs one that fails by itself.
 */
class RandomSeriesTest {
    private static final int SEED = Integer.getInteger("series.seed", 1);
    private static final int CUBES = Integer.getInteger("series.count", 12);
    private static final int QUESTIONS = 25;

    private static final List<Supplier<Settings>> SETTINGS = List.of(
            () -> Settings.defaults().withThreads(1),
            () -> Costly.everything(Settings.defaults().withThreads(3).withQueryBytes(4096)),
            () -> Settings.defaults().withCluster(new ThreadCluster()).withClusterMinBytes(0));

    @TempDir
    private Path folder;

    @TestFactory
    Stream<DynamicTest> agreesWithTheDefinitions() {
        return IntStream.range(SEED, SEED + CUBES).mapToObj(seed -> dynamicTest("seed " + seed, () -> ask(seed)));
    }

    private void ask(int seed) throws IOException {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        NaiveCube first = cube(random);
        double gaps = random.nextDouble(0.3);
        NaiveCube second = first.alike("b", place -> cell(random, gaps));
        String type = List.of("(double)", "(float)", "(short)", "(long)").get(random.nextInt(4));
        first = first.alike("(" + type + "a)", first::at);
        try (Database database = Database.open(
                folder.resolve("db" + seed),
                SETTINGS.get(seed % SETTINGS.size()).get())) {
            Path inPlace = write(second, folder.resolve("b" + seed + ".zarr"));
            String tiling = IntStream.of(first.shape())
                    .mapToObj(extent -> "0:" + (extent / 6 + random.nextInt(extent)) / random.nextInt(1, 3))
                    .collect(Collectors.joining(",", "regular [", "]"));
            database.importFiles(Import.of("cube", List.of(write(first, folder.resolve("a" + seed + ".zarr"))))
                    .withTiling(tiling));
            SeriesQuestions questions = new SeriesQuestions(random, 70);
            List<String> differences = new ArrayList<>();
            for (int n = 0; n < QUESTIONS; n++) {
                NaiveCube expected = questions.next(first, second);
                Request request = Request.of("select coalesce((double) (%s), nan) from cube as a, \"%s\" as b"
                                .formatted(expected.text(), inPlace))
                        .withFileAccess(FileAccess.within(folder))
                        .withEngine(n % 5 == 0 ? Engine.BYTECODE : n % 5 == 1 ? Engine.SOURCE : Engine.INTERPRETER)
                        .withOptimizer(n % 7 != 0);
                difference(database, request, expected, type.equals("(float)") ? 1e-6 : 1e-9)
                        .ifPresent(difference -> differences.add(expected.text() + ": " + difference));
            }
            assertThat(differences)
                    .as("over %s %s", first.names(), Arrays.toString(first.shape()))
                    .isEmpty();
        }
    }

    private static NaiveCube cube(Random random) {
        List<String> names = new ArrayList<>(List.of("y", "x").subList(0, random.nextInt(3)));
        names.add(random.nextInt(3) == 0 ? random.nextInt(names.size() + 1) : 0, "time");
        int steps = random.nextInt(2, names.size() > 1 ? 130 : 800);
        int[] shape = names.stream()
                .mapToInt(name -> name.equals("time") ? steps : random.nextInt(1, names.size() > 2 ? 10 : 70))
                .toArray();
        int[] days = new int[steps];
        int longestGap = List.of(1, 1, 9, 50).get(random.nextInt(4));
        days[0] = random.nextInt(30, 400);
        for (int step = 1; step < steps; step++) {
            days[step] = days[step - 1] + (step == 1 ? 1 : 1 + random.nextInt(longestGap));
        }
        NaiveDates dates =
                new NaiveDates(List.of("standard", "noleap", "360_day").get(random.nextInt(3)), days);
        double gaps = List.of(0.0, 0.01, 0.1, 0.7).get(random.nextInt(4));
        return NaiveCube.tabulate("a", names, shape, dates, place -> cell(random, gaps));
    }

    /** Few values make many ties, and whole ones make sums exact. */
    private static double cell(Random random, double gaps) {
        return random.nextDouble() < gaps ? Double.NaN : random.nextInt(-4, 9);
    }

    private static Path write(NaiveCube cube, Path store) throws IOException {
        ByteBuffer bytes =
                ByteBuffer.allocate(cube.cells().length * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asDoubleBuffer().put(cube.cells());
        List<String> axes = IntStream.range(0, cube.shape().length)
                .mapToObj(axis -> axis == cube.time()
                        ? listed("time", IntStream.of(cube.dates().days()))
                                + " | units days since 2003-01-01 | calendar "
                                + cube.dates().calendar()
                        : listed(cube.names().get(axis), IntStream.range(0, cube.shape()[axis])))
                .toList();
        new ZarrFixture(store).write(bytes.array(), axes);
        return store;
    }

    private static String listed(String name, IntStream coordinates) {
        return coordinates.mapToObj(Integer::toString).collect(Collectors.joining(" ", name + " ", ""));
    }

    private static Optional<String> difference(
            Database database, Request request, NaiveCube expected, double tolerance) {
        double[] found = new double[expected.cells().length];
        try (Result result = database.execute(request)) {
            Element element = result.get(0);
            if (expected.shape().length == 0) {
                found[0] =
                        Double.parseDouble(element.text().replace("nan", "NaN").replace("null", "NaN"));
            } else {
                assertThat(element.bytes()).as(expected.text()).hasSize(found.length * Double.BYTES);
                ByteBuffer.wrap(element.bytes())
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asDoubleBuffer()
                        .get(found);
            }
        } catch (RasqlException refusal) {
            return Optional.of(refusal.toString());
        }
        for (int n = 0; n < found.length; n++) {
            double wanted = expected.cells()[n];
            if (Double.isNaN(wanted)
                    ? !Double.isNaN(found[n])
                    : !(Math.abs(found[n] - wanted) <= tolerance * (1 + Math.abs(wanted)))) {
                return Optional.of("cell %d is %s and not %s".formatted(n, found[n], wanted));
            }
        }
        return Optional.empty();
    }
}

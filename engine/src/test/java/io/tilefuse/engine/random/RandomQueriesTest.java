package io.tilefuse.engine.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.tilefuse.api.Engine;
import io.tilefuse.api.Request;
import io.tilefuse.engine.Costly;
import io.tilefuse.engine.Settings;
import io.tilefuse.engine.random.model.Box;
import io.tilefuse.engine.random.model.Kind;
import io.tilefuse.engine.random.model.ModelType;
import io.tilefuse.engine.random.model.Undecided;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares the engine with the model. A scenario depends on its seed alone, so one that fails can be run by itself:
 *
 * <pre>{@code
 * mvn test -pl engine -am -Dtest='RandomQueriesTest#smallArrays' -Drandom.seed=1234 -Drandom.count=1
 * }</pre>
 *
 * {@code random.count} scenarios are run, with consecutive seeds. {@code -Drandom.engines=interpreter,auto} leaves the
 * other engines out.
 */
class RandomQueriesTest {
    private static final long SEED = Long.getLong("random.seed", 1);
    private static final List<Engine> ENGINES = Arrays.stream(
                    System.getProperty("random.engines", "interpreter,source,bytecode,auto")
                            .split(","))
            .map(Engine::named)
            .toList();

    /** Millions of cells for each kernel, so that HotSpot has cause and time to compile it with C2. */
    private static final int HOT_RUNS = 200;

    private static List<Subject> subjects = List.of();

    @BeforeAll
    static void open(@TempDir Path folder) {
        Settings threaded = Settings.defaults().withThreads(3).withQueryBytes(4096);
        subjects = List.of(
                new Subject("roomy", folder, Settings.defaults().withThreads(1)),
                new Subject("cramped", folder, Costly.everything(threaded.withCacheBytes(20_000))),
                new Subject("spilling", folder, threaded));
    }

    @AfterAll
    static void close() {
        subjects.forEach(Subject::close);
    }

    /** Rows are long enough for vector loops and their tails. */
    @TestFactory
    Stream<DynamicTest> smallArrays() {
        List<Scenario.Outcome> outcomes = new ArrayList<>();
        Stream<DynamicTest> scenarios = scenarios("small", 8, (dice, prefix) -> {
            int axes = 1 + dice.below(4);
            long[] extents = new RandomSamples(dice).extents(axes, dice.between(1, dice.of(30, 300, 300)));
            if (!dice.oneIn(4)) {
                long row = dice.between(70, dice.of(140, 140, 1100));
                extents = Box.point(
                        axes, axis -> axis == axes - 1 ? row : dice.between(1, row > 140 || axes > 3 ? 2 : 5));
            }
            Scenario scenario = new Scenario(dice, subjects.subList(0, 2), ENGINES, prefix, extents);
            for (int n = 0; n < 3; n++) {
                scenario.insert(new RandomSamples(dice).type(), n == 2);
            }
            for (int n = 0; n < 12; n++) {
                if (dice.oneIn(2)) {
                    scenario.change();
                }
                outcomes.add(scenario.query(1 + dice.below(4)));
            }
        });
        return Stream.concat(
                scenarios,
                Stream.of(dynamicTest(
                        "most queries have a telling answer",
                        () -> assertThat(Collections.frequency(outcomes, Scenario.Outcome.ANSWERED))
                                .isGreaterThan(outcomes.size() / 2))));
    }

    /**
     * These take several tasks, and an intermediate array of doubles has over 4 MB. They keep the tile cache, without
     * which most of the time goes into decoding tiles again.
     */
    @TestFactory
    Stream<DynamicTest> largeArrays() {
        return scenarios("large", 1, (dice, prefix) -> {
            long[] extents = dice.of(new long[] {540_000}, new long[] {700, 770}, new long[] {60, 90, 100});
            Scenario scenario = new Scenario(dice, List.of(subjects.get(0), subjects.get(2)), ENGINES, prefix, extents);
            scenario.insert(ModelType.of(Kind.DOUBLE), false);
            scenario.insert(ModelType.of(new RandomSamples(dice).kind()), false);
            for (int n = 0; n < 3; n++) {
                if (n == 2) {
                    scenario.change();
                }
                scenario.query(2);
            }
        });
    }

    /** Vector operations run as plain Java until they are hot, and only then as the processor's instructions. */
    @Tag("hot")
    @TestFactory
    Stream<DynamicTest> hotKernels() {
        return scenarios("hot", 1, (dice, prefix) -> {
            long[] extents = {40, dice.between(500, 1100)};
            Scenario scenario = new Scenario(dice, subjects.subList(0, 1), ENGINES, prefix, extents);
            Stream.of(Kind.FLOAT, Kind.CHAR, new RandomSamples(dice).kind())
                    .forEach(kind -> scenario.insert(ModelType.of(kind), false));
            List<Term> queries = new ArrayList<>();
            while (queries.size() < 5) {
                try {
                    RandomOperations operations = scenario.generator().operations;
                    queries.add(
                            queries.isEmpty()
                                    ? operations.transcendental(RandomScope.top(1), extents)
                                    : operations.any(RandomScope.top(2), extents));
                } catch (Term.Failing | Undecided unsuitable) {
                    continue;
                }
            }
            Subject subject = subjects.get(0);
            for (int run = 0; run < HOT_RUNS; run++) {
                for (Term query : queries) {
                    Request request = Request.of(scenario.select(query.text()))
                            .withEngine(Engine.BYTECODE)
                            .withReuse(false);
                    subject.differenceFrom(query.sample(), request).ifPresent(problem -> {
                        throw new AssertionError(subject.report(request, problem));
                    });
                }
            }
        });
    }

    private static Stream<DynamicTest> scenarios(String name, int usualCount, BiConsumer<Dice, String> scenario) {
        return LongStream.range(SEED, SEED + Integer.getInteger("random.count", usualCount))
                .mapToObj(seed -> dynamicTest("seed " + seed, () -> {
                    try {
                        scenario.accept(new Dice(seed), name + Long.toUnsignedString(seed) + "_");
                    } catch (AssertionError | RuntimeException e) {
                        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
                    }
                }));
    }
}

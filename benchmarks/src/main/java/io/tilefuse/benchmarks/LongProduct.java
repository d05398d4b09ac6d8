package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.Factors;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * JMH times the whole query {@code x*x*...*x} with 1 to 128 operations, on each engine.
 *
 * <p>The trials share one JVM, as a server's queries do. Each has its own kernel classes and so its own profile, and a
 * fork would spend its time warming the parser and the planner again.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls open.
public class LongProduct {
    private static final List<Engine> ENGINES =
            List.of(Engine.INTERPRETER, Engine.SOURCE, Engine.BYTECODE, Engine.AUTO);
    private static final Factors FACTORS = new Factors();

    /** JMH gives a trial nothing but texts, so the rest comes this way. */
    private static BenchmarkSetup workspace;

    @Param({"1", "2", "4", "8", "16", "32", "64", "128"})
    public int operations;

    @Param
    public Engine engine;

    private EmbeddedDatabase database;
    private CheckedQuery product;

    @Setup
    public void open() {
        database = workspace.open("product");
        product = FACTORS.product(operations);
        database.heat(product, engine, workspace.clock());
    }

    @Benchmark
    public void query() {
        database.ask(product, engine);
    }

    @TearDown
    public void close() {
        database.close();
    }

    static Table measure(BenchmarkSetup given) throws RunnerException {
        workspace = given;
        try (EmbeddedDatabase database = workspace.open("product")) {
            FACTORS.store(database);
            // Or else the first trials would pay for warming the parser and the planner.
            CheckedQuery other = FACTORS.product(3);
            for (int n = workspace.size(10_000, 10); n > 0; n--) {
                database.ask(other);
            }
        }
        Map<String, Double> millis = new HashMap<>();
        for (RunResult trial : runTrials()) {
            millis.put(
                    trial.getParams().getParam("engine") + trial.getParams().getParam("operations"),
                    trial.getPrimaryResult().getStatistics().getPercentile(50));
        }
        Table table = new Table("operations", "interpreter ms", "source ms", "bytecode ms", "auto ms");
        for (int operations = 1; operations <= 128; operations *= 2) {
            List<Object> row = new ArrayList<>(List.of(operations));
            for (Engine engine : ENGINES) {
                row.add(millis.get(engine.name() + operations));
            }
            table.add(row.toArray());
        }
        return table;
    }

    private static Collection<RunResult> runTrials() throws RunnerException {
        TimeValue iteration = TimeValue.milliseconds(workspace.size(150, 10));
        return new Runner(new OptionsBuilder()
                        .include(LongProduct.class.getName())
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.MILLISECONDS)
                        .forks(0)
                        .warmupIterations(1)
                        .warmupTime(iteration)
                        .measurementIterations(5)
                        .measurementTime(iteration)
                        .shouldFailOnError(true)
                        .build())
                .run();
    }
}

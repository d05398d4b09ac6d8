package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.Factors;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.ServerProcess;
import io.tilefuse.benchmarks.rig.Soundness;
import io.tilefuse.benchmarks.rig.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What each engine pays for a kernel that it has not seen, and how long {@code auto} takes to move to compiled code. */
final class CompileCost {
    /** The first, which also loads the compiler, has a length that no later one has. */
    private static final List<Integer> OPERATIONS = List.of(3, 1, 2, 4, 8, 16, 32, 64, 128);

    private static final int QUERIES_BETWEEN_LOOKS = 5;
    private static final double PATIENCE_MILLIS = 20_000;

    private CompileCost() {}

    static Table measure(BenchmarkSetup workspace) throws IOException {
        Factors factors = new Factors();
        try (EmbeddedDatabase database = workspace.open("compile")) {
            factors.store(database);
        }
        List<CheckedQuery> products = OPERATIONS.stream()
                .limit(workspace.size(OPERATIONS.size(), 3))
                .map(factors::product)
                .toList();
        List<Double> interpreter = costs(workspace, products, Engine.INTERPRETER);
        List<Double> source = costs(workspace, products, Engine.SOURCE);
        List<Double> bytecode = costs(workspace, products, Engine.BYTECODE);
        List<Double> auto = costs(workspace, products, Engine.AUTO);

        Table table =
                new Table("kernel", "operations", "interpreter ms", "source ms", "bytecode ms", "auto is hot after ms");
        for (int n = 0; n < products.size(); n++) {
            table.add(
                    n == 0 ? "first" : "later",
                    OPERATIONS.get(n),
                    interpreter.get(n),
                    source.get(n),
                    bytecode.get(n),
                    auto.get(n));
        }
        return table;
    }

    private static List<Double> costs(BenchmarkSetup workspace, List<CheckedQuery> products, Engine engine)
            throws IOException {
        List<Double> millis = new ArrayList<>();
        try (ServerProcess server = workspace.serve("compile")) {
            for (CheckedQuery product : products) {
                millis.add(
                        engine == Engine.AUTO
                                ? untilHot(server, product)
                                : server.analyze(product, engine).compileMillis());
                server.ask(product, engine);
            }
        }
        return millis;
    }

    private static double untilHot(ServerProcess server, CheckedQuery product) {
        long start = System.nanoTime();
        do {
            Soundness.that(
                    Clock.millisSince(start) < PATIENCE_MILLIS,
                    "auto never left the interpreter for " + product.query());
            for (int n = 0; n < QUERIES_BETWEEN_LOOKS; n++) {
                server.ask(product, Engine.AUTO);
            }
        } while (!server.analyze(product, Engine.AUTO).ranCompiledCode());
        return Clock.millisSince(start);
    }
}

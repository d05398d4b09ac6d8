package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.Factors;
import io.tilefuse.benchmarks.rig.Check;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.Embedded;
import io.tilefuse.benchmarks.rig.Question;
import io.tilefuse.benchmarks.rig.Served;
import io.tilefuse.benchmarks.rig.Table;
import io.tilefuse.benchmarks.rig.Workspace;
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

    static Table measure(Workspace workspace) throws IOException {
        Factors factors = new Factors();
        try (Embedded database = workspace.open("compile")) {
            factors.store(database);
        }
        List<Question> products = OPERATIONS.stream()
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

    private static List<Double> costs(Workspace workspace, List<Question> products, Engine engine) throws IOException {
        List<Double> millis = new ArrayList<>();
        try (Served server = workspace.serve("compile")) {
            for (Question product : products) {
                millis.add(
                        engine == Engine.AUTO
                                ? untilHot(server, product)
                                : server.analyze(product, engine).compileMillis());
                server.ask(product, engine);
            }
        }
        return millis;
    }

    private static double untilHot(Served server, Question product) {
        long start = System.nanoTime();
        do {
            Check.that(
                    Clock.millisSince(start) < PATIENCE_MILLIS,
                    "auto never left the interpreter for " + product.query());
            for (int n = 0; n < QUERIES_BETWEEN_LOOKS; n++) {
                server.ask(product, Engine.AUTO);
            }
        } while (!server.analyze(product, Engine.AUTO).ranCompiledCode());
        return Clock.millisSince(start);
    }
}

package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.SampleArrays;
import io.tilefuse.benchmarks.data.TypicalQuery;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Table;

/** What each step adds: fusing and rewriting, then compiling to plain loops, then compiling to vector code. */
final class EngineShares {
    private EngineShares() {}

    static Table measure(BenchmarkSetup workspace) {
        SampleArrays samples = new SampleArrays(workspace.size(4096, 64));
        Clock clock = workspace.clock();
        Table table = new Table(
                "job",
                "unoptimized ms",
                "interpreter ms",
                "source ms",
                "bytecode ms",
                "optimizer gain",
                "source gain",
                "bytecode gain",
                "whole gain");
        try (EmbeddedDatabase database = workspace.open("engines")) {
            samples.store(database);
            for (TypicalQuery job : TypicalQuery.values()) {
                CheckedQuery question = job.on(samples);
                database.askUnoptimized(question);
                double unoptimized = clock.typical(() -> database.askUnoptimized(question));
                double interpreter = database.hotMillis(question, Engine.INTERPRETER, clock);
                double source = database.hotMillis(question, Engine.SOURCE, clock);
                double bytecode = database.hotMillis(question, Engine.BYTECODE, clock);
                table.add(
                        job,
                        unoptimized,
                        interpreter,
                        source,
                        bytecode,
                        unoptimized / interpreter,
                        interpreter / source,
                        source / bytecode,
                        unoptimized / bytecode);
            }
        }
        return table;
    }
}

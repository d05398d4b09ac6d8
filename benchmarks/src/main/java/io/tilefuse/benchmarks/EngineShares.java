package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.Job;
import io.tilefuse.benchmarks.data.Samples;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.Embedded;
import io.tilefuse.benchmarks.rig.Question;
import io.tilefuse.benchmarks.rig.Table;
import io.tilefuse.benchmarks.rig.Workspace;

/** What each step adds: fusing and rewriting, then compiling to plain loops, then compiling to vector code. */
final class EngineShares {
    private EngineShares() {}

    static Table measure(Workspace workspace) {
        Samples samples = new Samples(workspace.size(4096, 64));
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
        try (Embedded database = workspace.open("engines")) {
            samples.store(database);
            for (Job job : Job.values()) {
                Question question = job.on(samples);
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

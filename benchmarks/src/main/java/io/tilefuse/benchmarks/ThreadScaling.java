package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.SampleArrays;
import io.tilefuse.benchmarks.data.TypicalQuery;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.Table;
import io.tilefuse.engine.Settings;
import java.util.List;

/** Two threads against one, on the jobs that are bound by computing and not by memory. */
final class ThreadScaling {
    private static final double LEAST_GAIN = 1.7;

    private ThreadScaling() {}

    static Table measure(BenchmarkSetup workspace) {
        SampleArrays samples = new SampleArrays(workspace.size(8192, 256));
        Table table = new Table("job", "one thread ms", "two threads ms", "gain", "target", "met");
        try (EmbeddedDatabase one = workspace.open("one", Settings.defaults().withThreads(1));
                EmbeddedDatabase two = workspace.open("two", Settings.defaults().withThreads(2))) {
            samples.store(one);
            samples.store(two);
            for (TypicalQuery job :
                    List.of(TypicalQuery.POLYNOMIAL, TypicalQuery.TRANSCENDENTAL, TypicalQuery.BAND_RATIO)) {
                CheckedQuery question = job.on(samples);
                one.heat(question, Engine.AUTO, workspace.clock());
                two.heat(question, Engine.AUTO, workspace.clock());
                double[] millis =
                        Clock.inTurns(workspace.size(41, 3), () -> one.ask(question), () -> two.ask(question));
                double gain = millis[0] / millis[1];
                table.add(job, millis[0], millis[1], gain, Goal.atLeast(gain, LEAST_GAIN));
            }
        }
        return table;
    }
}

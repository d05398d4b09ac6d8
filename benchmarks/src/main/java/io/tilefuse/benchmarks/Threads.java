package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.Job;
import io.tilefuse.benchmarks.data.Samples;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.Embedded;
import io.tilefuse.benchmarks.rig.Question;
import io.tilefuse.benchmarks.rig.Table;
import io.tilefuse.benchmarks.rig.Target;
import io.tilefuse.benchmarks.rig.Workspace;
import io.tilefuse.engine.Settings;
import java.util.List;

/** Two threads against one, on the jobs that are bound by computing and not by memory. */
final class Threads {
    private static final double LEAST_GAIN = 1.7;

    private Threads() {}

    static Table measure(Workspace workspace) {
        Samples samples = new Samples(workspace.size(8192, 256));
        Table table = new Table("job", "one thread ms", "two threads ms", "gain", "target", "met");
        try (Embedded one = workspace.open("one", Settings.defaults().withThreads(1));
                Embedded two = workspace.open("two", Settings.defaults().withThreads(2))) {
            samples.store(one);
            samples.store(two);
            for (Job job : List.of(Job.POLYNOMIAL, Job.TRANSCENDENTAL, Job.BAND_RATIO)) {
                Question question = job.on(samples);
                one.heat(question, Engine.AUTO, workspace.clock());
                two.heat(question, Engine.AUTO, workspace.clock());
                double[] millis =
                        Clock.inTurns(workspace.size(41, 3), () -> one.ask(question), () -> two.ask(question));
                double gain = millis[0] / millis[1];
                table.add(job, millis[0], millis[1], gain, Target.atLeast(gain, LEAST_GAIN));
            }
        }
        return table;
    }
}

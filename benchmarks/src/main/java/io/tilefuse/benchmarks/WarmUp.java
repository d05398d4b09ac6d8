package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.SampleArrays;
import io.tilefuse.benchmarks.data.TypicalQuery;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.ServerProcess;
import io.tilefuse.benchmarks.rig.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The first and the hundredth run of a query that a warm server has not seen. Each engine gets a server of its own, so
 * that none finds the query's path warmed by another.
 */
final class WarmUp {
    private static final double MOST_SLOWDOWN = 1.25;
    private static final double GRACE_MILLIS = 20;
    private static final double MOST_EXTRA_MILLIS = 150;

    /** The hundredth run is the median of this many last ones, so that one pause of the collector does not decide it. */
    private static final int LAST_RUNS = 5;

    private record Runs(double first, double last) {}

    private WarmUp() {}

    static Table measure(BenchmarkSetup workspace) throws IOException {
        SampleArrays samples = new SampleArrays(workspace.size(2048, 64));
        try (EmbeddedDatabase database = workspace.open("warm-up")) {
            samples.store(database);
        }
        List<TypicalQuery> jobs = List.of(TypicalQuery.values());
        List<CheckedQuery> questions = jobs.stream().map(job -> job.on(samples)).toList();
        List<Runs> interpreter = runs(workspace, samples, questions, Engine.INTERPRETER);
        List<Runs> source = runs(workspace, samples, questions, Engine.SOURCE);
        List<Runs> bytecode = runs(workspace, samples, questions, Engine.BYTECODE);
        List<Runs> auto = runs(workspace, samples, questions, Engine.AUTO);

        Table table = new Table("job", "run", "interpreter ms", "source ms", "bytecode ms", "auto ms", "target", "met");
        for (int n = 0; n < jobs.size(); n++) {
            TypicalQuery job = jobs.get(n);
            List<Runs> engines = List.of(interpreter.get(n), source.get(n), bytecode.get(n), auto.get(n));
            compare(
                    table,
                    job,
                    "first",
                    engines.stream().mapToDouble(Runs::first).toArray());
            compare(
                    table,
                    job,
                    "hundredth",
                    engines.stream().mapToDouble(Runs::last).toArray());
            double extra = auto.get(n).first() - auto.get(n).last();
            table.add(job, "difference", "", "", "", extra, Goal.atMost(extra, MOST_EXTRA_MILLIS));
        }
        return table;
    }

    /** The last of the times is that of {@code auto}. */
    private static void compare(Table table, TypicalQuery job, String run, double[] millis) {
        double best = Arrays.stream(millis, 0, 3).min().orElseThrow();
        table.add(
                job,
                run,
                millis[0],
                millis[1],
                millis[2],
                millis[3],
                Goal.atMost(millis[3], MOST_SLOWDOWN * best + GRACE_MILLIS));
    }

    private static List<Runs> runs(
            BenchmarkSetup workspace, SampleArrays samples, List<CheckedQuery> questions, Engine engine)
            throws IOException {
        List<Runs> runs = new ArrayList<>();
        try (ServerProcess server = workspace.serve("warm-up")) {
            for (int round = workspace.size(50, 1); round > 0; round--) {
                samples.otherQueries().forEach(query -> server.query(query, engine));
            }
            for (CheckedQuery question : questions) {
                List<Double> times = Stream.generate(() -> Clock.once(() -> server.ask(question, engine)))
                        .limit(workspace.size(100, LAST_RUNS + 1))
                        .toList();
                runs.add(new Runs(times.get(0), Clock.median(times.subList(times.size() - LAST_RUNS, times.size()))));
            }
        }
        return runs;
    }
}

package io.tilefuse.cli.demo;

import io.tilefuse.api.Engine;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.cli.demo.DemoQueries.Step;
import io.tilefuse.cli.output.OutputFiles;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.ShutdownSignal;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Runs the demo's statements on an empty database, printing each with its answer, and then times the engines. */
final class Demo {
    private static final Path PICTURE = Path.of("tilefuse-demo.png");

    // The JVM optimises a kernel only after many calls, and a busy machine needs longer for as many.
    private static final Effort WARM_UP = new Effort(100, 1000, 4000);
    private static final Effort MEASUREMENT = new Effort(15, 300, 1000);

    private final Terminal terminal;
    private final Database database;
    private final Path folder;
    private final ShutdownSignal stop;

    Demo(Terminal terminal, Database database, Path folder, ShutdownSignal stop) {
        this.terminal = terminal;
        this.database = database;
        this.folder = folder;
        this.stop = stop;
    }

    private record Effort(int leastRuns, long leastMilliseconds, long mostMilliseconds) {
        boolean isSpent(int runs, double milliseconds) {
            return milliseconds >= (runs >= leastRuns ? leastMilliseconds : mostMilliseconds);
        }
    }

    private record Run(String answer, double milliseconds) {}

    void run() throws IOException {
        terminal.println("Tilefuse " + Database.version() + ", in a temporary database");
        DemoFiles.write(folder.resolve(DemoQueries.WEATHER));
        DemoQueries.OF_FILES.forEach(this::ask);
        execute(Request.of(DemoQueries.COLLECTION), result -> {});
        show(DemoQueries.TERRAIN, result -> answer("stored"));
        ask(DemoQueries.EXTREMES);
        show(DemoQueries.MAP, result -> {
            OutputFiles.write(PICTURE, result.get(0)::writeTo);
            answer("written to " + PICTURE);
        });
        show(
                DemoQueries.EXPLAIN,
                result -> terminal.print("\n" + result.get(0).text().indent(4)));
        race();
    }

    private void race() {
        report("\nThat query on each engine, on %d cores", Runtime.getRuntime().availableProcessors());
        report("  %-38s %8s %12s %10s %11s", "", "answer", "first run", "warm-up", "then");
        double interpreted = time(Engine.INTERPRETER, "interpreted");
        time(Engine.SOURCE, "compiled from Java source");
        double compiled = time(Engine.BYTECODE, "compiled to SIMD bytecode");
        report("\nOnce warm, the SIMD kernel ran %.1f times as fast as the interpreter.", interpreted / compiled);
        terminal.println("The first run includes compiling. The last column is a median, and no result is cached.");
    }

    /** Prints an engine's row, and gives its warm time in milliseconds. */
    private double time(Engine engine, String label) {
        Request request = Request.of(DemoQueries.RACED).withEngine(engine).withReuse(false);
        List<Run> cold = repeat(request, WARM_UP);
        List<Run> warm = repeat(request, MEASUREMENT);
        warm.sort(Comparator.comparingDouble(Run::milliseconds));
        Run median = warm.get(warm.size() / 2);
        report(
                "  %-38s %8s %9.1f ms %5d runs %8.2f ms",
                label + " (" + engine + ")",
                median.answer(),
                cold.get(0).milliseconds(),
                cold.size(),
                median.milliseconds());
        return median.milliseconds();
    }

    private List<Run> repeat(Request request, Effort effort) {
        List<Run> runs = new ArrayList<>();
        long begin = System.nanoTime();
        do {
            long start = System.nanoTime();
            execute(request, result -> runs.add(new Run(result.get(0).text(), millisecondsSince(start))));
        } while (!effort.isSpent(runs.size(), millisecondsSince(begin)));
        return runs;
    }

    private static double millisecondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e6;
    }

    private void ask(Step question) {
        show(question, result -> answer(result.get(0).text()));
    }

    private void show(Step step, Consumer<Result> use) {
        terminal.print("\n" + step.purpose() + "\n" + step.statement().indent(2));
        terminal.flush();
        execute(Request.of(step.statement()).withFileAccess(FileAccess.within(folder)), use);
    }

    private void execute(Request request, Consumer<Result> use) {
        if (stop.isReceived()) {
            throw new Failure("stopped");
        }
        try (Result result = database.execute(request)) {
            use.accept(result);
        }
    }

    private void answer(String text) {
        terminal.println("  => " + text);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void report(String format, Object... values) {
        terminal.println(String.format(Locale.ROOT, format, values));
        terminal.flush();
    }
}

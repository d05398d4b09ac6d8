package io.tilefuse.benchmarks.rig;

import io.tilefuse.api.Engine;
import io.tilefuse.api.Import;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Upload;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.reuse.ReuseFigures;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** A database inside the benchmark's JVM. */
public final class EmbeddedDatabase implements AutoCloseable {
    /** Cold vector code is many times slower than the interpreter, so code this close to it is no longer cold. */
    private static final double HOT_SLOWDOWN = 1.5;

    private final Database database;

    EmbeddedDatabase(Database database) {
        this.database = database;
    }

    public void execute(String statement, Upload... uploads) {
        database.execute(Request.of(statement).withArguments(List.of(uploads))).close();
    }

    /** The only element of the result. */
    public byte[] bytes(Request request) {
        try (Result result = database.execute(request)) {
            return result.get(0).bytes();
        }
    }

    /** A checksum of the only element, which is not held whole. */
    public long checksum(Request request) {
        try (Result result = database.execute(request);
                CheckedOutputStream out = new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32C())) {
            result.get(0).writeTo(out);
            return out.getChecksum().getValue();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void ask(CheckedQuery question) {
        ask(question, Engine.AUTO);
    }

    public void ask(CheckedQuery question, Engine engine) {
        question.check(text(Request.of(question.query()).withEngine(engine)));
    }

    /** Asks with nothing rewritten, fused or compiled. */
    public void askUnoptimized(CheckedQuery question) {
        question.check(
                text(Request.of(question.query()).withEngine(Engine.INTERPRETER).withOptimizer(false)));
    }

    public Analysis analyze(CheckedQuery question) {
        return new Analysis(text(Request.of(Analysis.of(question.query()))));
    }

    /** Asks until the engine is at full speed. Steady times alone do not show that: cold vector code is steady too. */
    public void heat(CheckedQuery question, Engine engine, Clock clock) {
        Runnable work = () -> ask(question, engine);
        if (engine == Engine.AUTO) {
            clock.repeatUntil(work, () -> analyze(question).ranCompiledCode());
        } else if (engine == Engine.BYTECODE) {
            clock.repeatUntil(work, () -> {
                double[] times = Clock.inTurns(3, work, () -> ask(question, Engine.INTERPRETER));
                return times[0] <= HOT_SLOWDOWN * times[1];
            });
        }
        clock.settle(work);
    }

    /** The median time of a query at full speed. */
    public double hotMillis(CheckedQuery question, Engine engine, Clock clock) {
        heat(question, engine, clock);
        return clock.typical(() -> ask(question, engine));
    }

    private String text(Request request) {
        return new String(bytes(request), StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
        database.close();
    }

    public ReuseFigures reuse() {
        return database.runner().reuse();
    }

    public void importFiles(Import files) {
        database.importFiles(files);
    }
}

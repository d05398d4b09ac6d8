package io.tilefuse.api;

import io.tilefuse.model.Engine;
import io.tilefuse.model.PublicApi;
import java.util.List;

/** A statement and how to run it. Immutable: each {@code with} method gives a changed copy. */
@PublicApi
public final class Request {
    private final String text;
    private final List<Upload> uploads;
    private final Engine engine;
    private final boolean optimized;
    private final boolean readOnly;
    private final FileAccess fileAccess;

    private Request(
            String text,
            List<Upload> uploads,
            Engine engine,
            boolean optimized,
            boolean readOnly,
            FileAccess fileAccess) {
        this.text = text;
        this.uploads = uploads;
        this.engine = engine;
        this.optimized = optimized;
        this.readOnly = readOnly;
        this.fileAccess = fileAccess;
    }

    /** One rasql statement, on the {@code auto} engine, which may write to the database and read no file. */
    public static Request of(String text) {
        return new Request(text, List.of(), Engine.AUTO, true, false, FileAccess.none());
    }

    /** Binds {@code $1}, {@code $2} and so on. They must stay readable until the result is closed. */
    public Request withUploads(List<Upload> arrays) {
        return new Request(text, List.copyOf(arrays), engine, optimized, readOnly, fileAccess);
    }

    public Request withEngine(Engine chosen) {
        return new Request(text, uploads, chosen, optimized, readOnly, fileAccess);
    }

    /** With false, nothing is rewritten or fused: each operator is a stage of its own. The answer is the same. */
    public Request withOptimizer(boolean on) {
        return new Request(text, uploads, engine, on, readOnly, fileAccess);
    }

    /** With true, a statement that would write is refused with error 803. */
    public Request withReadOnly(boolean on) {
        return new Request(text, uploads, engine, optimized, on, fileAccess);
    }

    /** Says which files the {@code filePaths} option of {@code decode} may read. */
    public Request withFileAccess(FileAccess access) {
        return new Request(text, uploads, engine, optimized, readOnly, access);
    }

    public String text() {
        return text;
    }

    public List<Upload> uploads() {
        return uploads;
    }

    public Engine engine() {
        return engine;
    }

    public boolean optimized() {
        return optimized;
    }

    public boolean readOnly() {
        return readOnly;
    }

    public FileAccess fileAccess() {
        return fileAccess;
    }
}

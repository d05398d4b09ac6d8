package io.tilefuse.engine.ingest.plan;

import io.tilefuse.formats.DataFile;
import io.tilefuse.formats.Dataset;
import io.tilefuse.formats.files.FileLocation;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A file that is open only while it is needed, so that an import may have any number. Thread-safe. */
public final class SourceFile implements AutoCloseable {
    /** An open file, and what must be released once it is closed. */
    public record Opened(DataFile content, Runnable release) {}

    private final Path path;
    private final FileLocation location;
    private final Function<FileLocation, Opened> opener;
    private final DataFile.Reading reading;
    private final Map<String, Dataset> datasets = new HashMap<>();
    private final Set<String> unpacked = new HashSet<>();
    private @Nullable Opened open;

    /** @param path what a pattern reads */
    public SourceFile(
            Path path, FileLocation location, Function<FileLocation, Opened> opener, DataFile.Reading reading) {
        this.path = path;
        this.location = location;
        this.opener = opener;
        this.reading = reading;
    }

    Path path() {
        return path;
    }

    synchronized DataFile content() {
        if (open == null) {
            open = opener.apply(location);
        }
        return open.content;
    }

    synchronized Dataset read(String variable) {
        Dataset dataset = datasets.computeIfAbsent(variable, name -> content().read(name, reading));
        if (dataset.unpacked()) {
            unpacked.add(variable);
        }
        return dataset;
    }

    /** Whether a scale or an offset was applied when the variable was read. */
    synchronized boolean wasUnpacked(String variable) {
        return unpacked.contains(variable);
    }

    /** The next use opens it again. */
    @Override
    public synchronized void close() {
        Opened closing = open;
        open = null;
        datasets.clear();
        if (closing != null) {
            try {
                closing.content.close();
            } finally {
                closing.release.run();
            }
        }
    }

    @Override
    public String toString() {
        return location.toString();
    }
}

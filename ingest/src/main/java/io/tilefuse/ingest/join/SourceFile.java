package io.tilefuse.ingest.join;

import io.tilefuse.formats.Formats;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.files.FileLocation;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file that is open only while it is needed, so that an import may have any number. Thread-safe. */
public final class SourceFile implements AutoCloseable {
    private final Path path;
    private final FileLocation location;
    private final DataFile.Reading reading;
    private final Map<String, Dataset> datasets = new HashMap<>();
    private final Set<String> unpacked = new HashSet<>();
    private @Nullable DataFile open;

    /** @param path what a pattern reads */
    public SourceFile(Path path, FileLocation location, DataFile.Reading reading) {
        this.path = path;
        this.location = location;
        this.reading = reading;
    }

    Path path() {
        return path;
    }

    synchronized DataFile content() {
        if (open == null) {
            open = Formats.open(location);
        }
        return open;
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
        DataFile closing = open;
        open = null;
        datasets.clear();
        if (closing != null) {
            closing.close();
        }
    }

    @Override
    public String toString() {
        return location.toString();
    }
}

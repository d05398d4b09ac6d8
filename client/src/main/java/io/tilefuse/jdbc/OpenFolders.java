package io.tilefuse.jdbc;

import io.tilefuse.engine.Database;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The databases that this process has open for JDBC. A folder can be opened only once, so its connections share one
 * database, and the last of them closes it. No other class here names the engine, which may be absent.
 */
final class OpenFolders {
    private static final Map<Path, OpenFolders> ALL = new ConcurrentHashMap<>();

    private @Nullable Database database;
    private int connections;

    private OpenFolders() {}

    static Link link(Path folder) {
        try {
            Path real = Files.createDirectories(folder).toRealPath();
            return ALL.computeIfAbsent(real, first -> new OpenFolders()).join(real);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot use " + folder + " as a folder: " + e, e);
        }
    }

    private synchronized Link join(Path folder) {
        if (database == null) {
            database = Database.open(folder);
        }
        connections++;
        return new Link(database.session(), patience -> {}, this::leave);
    }

    private synchronized void leave() {
        if (--connections == 0) {
            Database last = Objects.requireNonNull(database);
            database = null;
            last.close();
        }
    }
}

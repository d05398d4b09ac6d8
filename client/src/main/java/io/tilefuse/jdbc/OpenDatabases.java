package io.tilefuse.jdbc;

import io.tilefuse.api.support.FileErrors;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.storage.location.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The databases that this process has open for JDBC. The connections to one share it, with its threads and caches, and
 * the last of them closes it. No other class here names the engine, which may be absent.
 */
final class OpenDatabases {
    private static final Map<Location, OpenDatabases> ALL = new ConcurrentHashMap<>();

    private static final OpenDatabases FILES = new OpenDatabases(Database::ofFiles);

    private final Supplier<Database> opener;
    private @Nullable Database database;
    private int connections;

    private OpenDatabases(Supplier<Database> opener) {
        this.opener = opener;
    }

    static DatabaseLink link(Path folder) {
        try {
            return link(Location.of(Files.createDirectories(folder).toRealPath()));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot use " + folder + " as a folder: " + FileErrors.reason(e), e);
        }
    }

    static DatabaseLink linkToFiles() {
        return FILES.join();
    }

    static DatabaseLink link(String url) {
        return link(Location.parse(url));
    }

    private static DatabaseLink link(Location location) {
        return ALL.computeIfAbsent(
                        location, place -> new OpenDatabases(() -> Database.open(place, Settings.defaults())))
                .join();
    }

    private synchronized DatabaseLink join() {
        if (database == null) {
            database = opener.get();
        }
        connections++;
        return new DatabaseLink(database.session(), patience -> {}, this::leave);
    }

    private synchronized void leave() {
        if (--connections == 0) {
            Database last = Objects.requireNonNull(database);
            database = null;
            last.close();
        }
    }
}

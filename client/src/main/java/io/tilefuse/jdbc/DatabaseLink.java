package io.tilefuse.jdbc;

import io.tilefuse.api.Session;
import io.tilefuse.client.RemoteDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A connection's way to its database.
 *
 * @param ping fails unless the database answers within a time
 * @param release lets go of the database, once the session is closed
 */
record DatabaseLink(Session session, Consumer<Duration> ping, Runnable release) {
    static DatabaseLink to(Address address, int loginSeconds) {
        if (address.isFilesAlone()) {
            requireEngine();
            return OpenDatabases.linkToFiles();
        }
        if (address.isInPostgres()) {
            requireEngine();
            return OpenDatabases.link(address.postgresUrl());
        }
        Optional<Path> folder = address.folder();
        if (folder.isEmpty()) {
            return to(RemoteDatabase.connect(address.login(), patience(loginSeconds)));
        }
        return RemoteDatabase.holding(folder.get()).map(DatabaseLink::to).orElseGet(() -> embedded(folder.get()));
    }

    /** In JDBC, zero seconds leave the choice to the driver. */
    static Duration patience(int seconds) {
        return seconds > 0 ? Duration.ofSeconds(seconds) : RemoteDatabase.PATIENCE;
    }

    private static DatabaseLink to(RemoteDatabase server) {
        return new DatabaseLink(server.session(), server::ping, () -> {});
    }

    private static DatabaseLink embedded(Path folder) {
        requireEngine();
        return OpenDatabases.link(folder);
    }

    private static void requireEngine() {
        if (DatabaseLink.class.getResource("/io/tilefuse/engine/Database.class") == null) {
            throw new IllegalArgumentException(
                    "opening a database in this process needs Tilefuse's engine on the class path."
                            + " Add it, or start rasql serve and connect to jdbc:tilefuse://host:port.");
        }
    }
}

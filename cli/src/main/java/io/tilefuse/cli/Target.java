package io.tilefuse.cli;

import io.tilefuse.api.Session;
import io.tilefuse.client.RemoteDatabase;
import io.tilefuse.engine.Database;
import java.nio.file.Path;

/** The database that a command works on: a folder that this process has open, or a server. */
sealed interface Target extends AutoCloseable {
    /** Opens a folder, or goes through the server on this machine that has it open. */
    static Target at(Path folder) {
        return RemoteDatabase.holding(folder)
                .<Target>map(Remote::new)
                .orElseGet(() -> new Embedded(Database.open(folder), folder));
    }

    /** The folder, or the server's host and port. */
    String place();

    /** Each element of a result must be taken once, in order, and read before the next is taken. */
    Session session();

    /** A session whose arrays will only be read by {@link Element#writeFormatted}. */
    Session formattedSession();

    @Override
    void close();

    record Embedded(Database database, Path folder) implements Target {
        @Override
        public String place() {
            return folder.toString();
        }

        @Override
        public Session session() {
            return database.session();
        }

        @Override
        public Session formattedSession() {
            return session();
        }

        @Override
        public void close() {
            database.close();
        }
    }

    record Remote(RemoteDatabase server) implements Target {
        @Override
        public String place() {
            return server.place();
        }

        @Override
        public Session session() {
            return server.session();
        }

        @Override
        public Session formattedSession() {
            return server.formattedSession();
        }

        @Override
        public void close() {}
    }
}

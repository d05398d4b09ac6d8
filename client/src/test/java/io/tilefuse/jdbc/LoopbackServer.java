package io.tilefuse.jdbc;

import io.tilefuse.engine.Database;
import io.tilefuse.server.Server;
import io.tilefuse.server.ServerSettings;
import java.io.IOException;
import java.nio.file.Path;

/** A server on a free loopback port, with a database of its own. */
record LoopbackServer(Database database, Server server) implements AutoCloseable {
    static LoopbackServer in(Path folder, ServerSettings settings) throws IOException {
        Database database = Database.open(folder);
        return new LoopbackServer(database, Server.start(database, settings.withPort(0)));
    }

    String url() {
        return "jdbc:tilefuse://127.0.0.1:" + server.port();
    }

    @Override
    public void close() {
        server.close();
        database.close();
    }
}

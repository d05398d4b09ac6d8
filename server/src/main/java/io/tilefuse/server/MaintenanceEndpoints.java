package io.tilefuse.server;

import io.javalin.http.Header;
import io.tilefuse.engine.Database;
import java.io.IOException;

/** What {@code rasql backup} and {@code rasql check} ask of a server that has their database open. */
final class MaintenanceEndpoints {
    private final Database database;

    MaintenanceEndpoints(Database database) {
        this.database = database;
    }

    void backup(Exchange exchange) throws IOException {
        exchange.reply().header(Header.CONTENT_TYPE, "application/octet-stream");
        database.backup(exchange.reply(), exchange.control());
    }

    void check(Exchange exchange) throws IOException {
        exchange.reply().text(database.check(exchange.control()).text());
    }
}

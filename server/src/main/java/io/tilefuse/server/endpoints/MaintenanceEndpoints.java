package io.tilefuse.server.endpoints;

import io.javalin.http.Header;
import io.tilefuse.engine.Database;
import io.tilefuse.server.http.Exchange;
import java.io.IOException;

/** What {@code rasql backup} and {@code rasql check} ask of a server that has their database open. */
public final class MaintenanceEndpoints {
    private final Database database;

    public MaintenanceEndpoints(Database database) {
        this.database = database;
    }

    public void backup(Exchange exchange) throws IOException {
        exchange.reply().header(Header.CONTENT_TYPE, "application/octet-stream");
        database.backup(exchange.reply(), exchange.control());
    }

    public void check(Exchange exchange) throws IOException {
        exchange.reply().text(database.check(exchange.control()).text());
    }
}
